"""From a formula to a checked function, and to its source for each target."""

import keyword
import re
from collections.abc import Callable
from functools import cache
from textwrap import wrap
from typing import Any

from ..derive.kernels import targets
from ..derive.kernels.printer import WIDTH, loaded
from ..notation import Domain, allows_nesting
from .check import Measurement
from .files import headed
from .one_variable import OneVariable
from .problem import Problem
from .several import SeveralVariables
from .sums import check_closed


def lambdify(
    arguments: Any, expression: Any, /, domain: Domain | str | None = None, name: str = "f", **values: Any
) -> Any:
    """A NumPy function for `expression` that keeps its digits on the whole domain.

    Its relative error is at most 1e-15 for one argument and 1e-13 for several; or, where the function is
    ill-conditioned, what a relative change of 1e-15 in the arguments would cause. It takes limits at
    infinity, closed ends and removable singularities. NaN gives NaN, and a point outside the domain raises.

    Args:
        arguments: A symbol or its name, or a sequence of up to six.
        expression: A formula as text or in SymPy, or the name of a quantity in the catalogue.
        domain: Such as ``"x real"`` or ``"0 <= k <= n"``. An argument of which nothing is said is positive.
        name: The name of the function.
        **values: Numbers for other symbols, or the parameters of a quantity.

    Returns:
        The function. Its ``source(target)`` is one file that defines it: for ``"numpy"``, or with one
        argument also for ``"numba"``, ``"jax"`` or ``"c"``.

    Raises:
        ValueError: The formula is not real on all of the domain, or the code missed its check against mpmath.

    Examples:
        >>> f = lambdify("x", "x + loggamma(x) + (1-x) psi(x)", domain="x > 0")
        >>> f([0.5, 1e15])
        array([ 0.09060993, 18.68832673])
    """
    compiled = Compiled(Problem.read(arguments, expression, domain, values), name)
    function = loaded(compiled.source(), name)  # not wrapped, since that would double the cost of a scalar
    function.source = compiled.source
    return function


class Compiled:
    """One problem, from which the code of each target is printed and checked once."""

    @allows_nesting
    def __init__(self, problem: Problem, name: str) -> None:
        check_name(name)
        self.problem, self.name = problem, name
        summary = "\n".join(wrap(f"{problem.text}, for {problem.domain}.", WIDTH - 10))
        self.builder = (OneVariable if len(problem.arguments) == 1 else SeveralVariables)(
            problem, name, summary
        )
        self.checked: Callable[[Any], tuple[str, Measurement]] = cache(self._checked)

    @allows_nesting
    def _checked(self, target: Any) -> tuple[str, Measurement]:
        """The code against the formula, and its closed forms against the sums as they were written."""
        code, measurement = self.builder.checked(target)
        check_closed(self.problem.written, self.problem.arguments, self.problem.domain, measurement.points)
        return code, measurement

    def source(self, target: str = "numpy") -> str:
        """One file that defines the function, headed by its formula, its domain and its measured error."""
        printer = targets.named(target)
        code, measurement = self.checked(printer)
        facts = [
            f"Formula: {self.name}({', '.join(map(str, self.problem.arguments))}) = {self.problem.text}",
            f"Domain: {self.problem.domain}",
            f"Relative error against mpmath: {measurement}. Where the function is ill-conditioned, the "
            "error is scaled by the effect of a relative change of 1e-15 in the arguments.",
        ]
        return headed(code, printer.COMMENT, facts)


def check_name(name: object) -> None:
    """Refuse what cannot name a function."""
    if (
        not isinstance(name, str)
        or not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)
        or keyword.iskeyword(name)
    ):
        raise ValueError(f"name must be an identifier, such as 'gamma_entropy'; got {name!r}")
