"""The operators on random variables: E[...], Var[...], cumulant(r, ...), mean(...) and P[T <= x]."""

from collections.abc import Callable, Iterable
from typing import Any

from lark import Token
from sympy import Expr, S, Symbol, sympify

from .laws import RandomVariable, without_markup
from .lexer.tokens import fault, like, split, unit_end
from .vocabulary import Call

MOST_CUMULANT = 12


class _Node(Expr):
    is_commutative, is_real, is_number = True, True, False  # pyright: ignore

    def __new__(cls, *arguments: Any) -> Any:
        return super().__new__(cls, *(sympify(argument, strict=True) for argument in arguments))


class Mean(_Node):
    """The mean of its first argument over independent copies. `with_laws` adds their number."""

    def _sympystr(self, printer: Any) -> str:
        return f"mean({printer._print(self.args[0])})"

    def _latex(self, printer: Any) -> str:
        return rf"\operatorname{{mean}}\left({printer._print(self.args[0])}\right)"


class Operator(_Node):
    """A number that follows from the law of `statistic`, its first argument."""

    @property
    def statistic(self) -> Any:
        return self.args[0]

    @property
    def setting(self) -> Any:
        """Its second argument: an order, a bound or a level."""
        return self.args[1]

    def _form(self) -> tuple[str, str]:
        """As text and as LaTeX, with a numbered field for each argument."""
        raise NotImplementedError

    def _sympystr(self, printer: Any) -> str:
        return self._form()[0].format(*map(printer._print, self.args))

    def _latex(self, printer: Any) -> str:
        return self._form()[1].format(*map(printer._print, self.args))


class Cumulant(Operator):
    """(T, r): the r-th cumulant of T. The first is its expectation."""

    def _form(self) -> tuple[str, str]:
        return {
            S.One: ("E[{0}]", r"\mathbb{{E}}\left[{0}\right]"),
            S(2): ("Var[{0}]", r"\operatorname{{Var}}\left[{0}\right]"),
        }.get(self.args[1], ("cumulant({1}, {0})", r"\operatorname{{cumulant}}\left({1}, {0}\right)"))


class Probability(Operator):
    """(T, x): the probability that T <= x."""

    def _form(self) -> tuple[str, str]:
        return "P[{0} <= {1}]", r"\mathbb{{P}}\left[{0} \le {1}\right]"


class Quantile(Operator):
    """(T, z): the quantile of T at the level where that of the standard normal law is z."""

    def _form(self) -> tuple[str, str]:
        return "CornishFisher({0}, {1})", r"\operatorname{{CornishFisher}}\left({0}, {1}\right)"


def _cumulant(r: Any, statistic: Expr) -> Expr:
    if not (r.is_Integer and 1 <= r <= MOST_CUMULANT):
        raise ValueError(f"write cumulant(r, ...) with a whole number r from 1 to {MOST_CUMULANT}; got {r}")
    return Cumulant(statistic, r)


# P's names hold the relation. For a lattice, where < and <= differ, both sides are negated to keep it.
OPERATORS = {
    "E": Call(1, 1, lambda T: Cumulant(T, 1)),
    "Var": Call(1, 1, lambda T: Cumulant(T, 2)),
    "Cov": Call(2, 2, lambda T, U: Cumulant(T * U, 1) - Cumulant(T, 1) * Cumulant(U, 1)),
    "cumulant": Call(2, 2, _cumulant),
    "mean": Call(1, 1, Mean),
    "CornishFisher": Call(2, 2, Quantile),
    "P[<=]": Call(2, 2, Probability),
    "P[>=]": Call(2, 2, lambda T, x: Probability(-T, -x)),
    "P[<]": Call(2, 2, lambda T, x: 1 - Probability(-T, -x)),
    "P[>]": Call(2, 2, lambda T, x: 1 - Probability(T, x)),
}
_SPELLINGS = {"var": "Var", "cov": "Cov", "Mean": "mean", "Pr": "P", "Prob": "P"}


def marked(tokens: list[Token], text: str, is_taken: Callable[[str], bool]) -> list[Token]:
    """`tokens`, with each operator in front of its bracket as a function, and P's relation as a comma."""
    tokens = list(tokens)
    for at in range(len(tokens) - 1):
        token, typed = tokens[at], without_markup(tokens[at])
        name = "Var" if typed == "V" and "mathbb" in token else _SPELLINGS.get(typed, typed)
        if token.type not in ("WORD", "STYLED") or tokens[at + 1].type != "OPEN":
            continue
        if name == "P":
            inside = tokens[at + 2 : unit_end(tokens, at + 1) - 1]
            parts, relations = split(inside, "RELATION", None)
            if not relations:
                continue
            if len(relations) > 1 or (name := f"P[{relations[0]}]") not in OPERATORS:
                problem = "P takes one inequality, as in P[T <= x]; write an interval as a difference of two"
                raise fault(problem, text, inside[0], inside[-1])
            tokens[at + 2 + len(parts[0])] = like(relations[0], "COMMA", ",")
        elif name not in OPERATORS or (is_taken(typed) and token.type == "WORD"):
            continue
        tokens[at] = like(token, "FUNCTION", name)
    return tokens


def with_laws(expression: Any, laws: Iterable[RandomVariable], size: Symbol | None) -> Any:
    """`expression` with its random variables in place of their names, and `size` copies in each mean.

    Raises:
        ValueError: An operator holds nothing random, or something random stands outside every operator.
    """
    laws = list(laws)
    if not (laws or expression.has(Operator, Mean)):
        return expression
    by_name: dict[str, Any] = {f"{law.name}bar": Mean(law) for law in laws} | {law.name: law for law in laws}
    for law in laws:
        if by_name[law.name] != law:
            raise ValueError(f"the domain gives {law.name} two laws")
        for name in sorted(by_name.keys() & set(map(str, law.free_symbols))):
            raise ValueError(f"the law of {law.name} cannot hold {name}: random variables are independent")
    if size is not None and size.name in by_name:
        raise ValueError(f"the large variable {size} is random; choose a parameter of its law")
    # A law's parameter is the expression's symbol of that name, whatever SymPy assumes of it.
    own = {Symbol(s.name): s for s in expression.free_symbols if s.is_Symbol and not s.is_Dummy}
    own |= {Symbol(size.name): size} if size is not None else {}
    bound = expression.xreplace({s: by_name[s.name].xreplace(own) for s in own.values() if s.name in by_name})
    if size is None and bound.has(Mean):
        raise ValueError("mean(...) averages over as many copies as the large variable says; name that")
    bound = bound.replace(lambda n: isinstance(n, Mean) and len(n.args) == 1, lambda n: Mean(*n.args, size))
    for node in sorted(bound.atoms(Operator, Mean), key=str):
        if not node.has(RandomVariable):
            raise ValueError(
                f"{node} holds no random variable; declare one in the domain, as in 'X ~ Poisson(m)', "
                "or write * for a product"
            )
    for part in random_parts(bound):
        raise ValueError(f"{part} is random; put it inside E[...], Var[...] or P[... <= x]")
    return bound


def random_parts(expression: Any) -> list[Any]:
    """The variables and means in `expression` that stand outside every operator and every other mean."""
    if isinstance(expression, RandomVariable | Mean):
        return [expression]
    inside = () if isinstance(expression, Operator) else expression.args
    return list(dict.fromkeys(part for argument in inside for part in random_parts(argument)))
