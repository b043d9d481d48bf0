"""Setting the symbols of a series."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sympy import Derivative, Expr, Function, Indexed, Pow, Product, Sum, SympifyError, Tuple, sympify

from ..notation import FUNCTIONS, Condition, Domain, decide, plain
from ..notation.families import family_ranges, member_name, written_out
from ..notation.guards import MOST_DIGITS, constant_size, is_large, size
from ..notation.nodes import in_plain_symbols

_DIGITS = 30


class Substitution:
    """Values for symbols, and members for indexed families, by name.

    Args:
        values: A number or SymPy expression for each symbol; a sequence of them for each family.
        parts: The expressions that it will be applied to.
    """

    def __init__(self, values: Mapping[str, Any], parts: Iterable[Expr]) -> None:
        ranges = family_ranges(Tuple(*(part for part in parts if part.has(Indexed))))
        self.values = {name: as_expression(name, v) for name, v in values.items() if name not in ranges}
        self._families: dict[str, list[Expr]] = {}
        self._first: dict[str, int] = {}
        for name in values.keys() & ranges.keys():
            first, last = ranges[name]
            if (
                isinstance(values[name], str)
                or not isinstance(values[name], Iterable)
                or not first.is_Integer
            ):
                raise ValueError(
                    f"{name} is a family; pass its members, as in {name}=(1, 2); got {values[name]!r}"
                )
            members = [as_expression(f"each member of {name}", member) for member in values[name]]
            self._families[name], self._first[name] = members, int(first)
            self.values |= {member_name(name, str(k)): member for k, member in enumerate(members, first)}
            shift, size = last.as_coeff_Add()
            if size.is_Symbol:
                self.values.setdefault(size.name, first + len(members) - 1 - shift)
            if (count := self(last) - first + 1) != len(members):
                raise ValueError(f"{name} needs {plain(count)} members; got {len(members)}")

    def __call__(self, expression: Any) -> Any:
        pairs = {
            s: self.values[s.name] for s in expression.free_symbols if s.is_Symbol and s.name in self.values
        }
        if any(map(is_large, pairs.values())):
            expression = expression.xreplace(dict(self._in_decimals(expression)))
        # xreplace is many times faster than subs, but would also replace the index of a sum.
        if not expression.has(Sum, Product, Derivative):
            return expression.xreplace(pairs)
        return written_out(expression.subs(pairs, simultaneous=True), self._families, self._first)

    def _in_decimals(self, expression: Any) -> Iterator[tuple[Expr, Expr]]:
        """Each call or power that would be too long to write out, with its value in decimals."""
        for node in expression.atoms(Function, Pow):
            row = FUNCTIONS.get(type(node))
            if node.exp.is_number if node.is_Pow else not (row and row.largest):
                continue
            parts = [self(part) for part in node.args]
            if not all(part.is_finite and part.is_number for part in parts):
                continue
            if node.is_Pow:
                is_too_large = parts[0] != 0 and size(parts[0])[0] * constant_size(parts[1]) > MOST_DIGITS
            else:
                is_too_large = any(map(is_large, parts))
            if is_too_large:
                yield node, node.func(*parts, evaluate=False).evalf(_DIGITS)

    def remaining(self, domain: Domain, what: str) -> Domain:
        """What is left of `domain` for the other symbols, unless the values break it."""
        domain = domain.covering(self.values)
        typical = [name for name in domain.names if name.rpartition("_")[0] in self._families]
        for name in domain.whole & self.values.keys():
            if self.values[name].is_number and self.values[name] % 1 != 0:
                raise ValueError(f"{name} must be a whole number; got {self.values[name]}")
        conditions: list[Condition] = []
        for condition in domain.without(*typical).conditions:
            holds = decide(after := condition.rewritten(self), Domain())
            if holds is False:
                point = ", ".join(
                    f"{n} = {plain(self.values[n])}"
                    for n in dict.fromkeys(condition.names)
                    if n in self.values
                )
                raise ValueError(f"{what} {condition}, which fails at {point}")
            conditions += [] if holds else [after.rewritten(in_plain_symbols)]
        return Domain.of(conditions=conditions) | domain.without(*typical, *self.values)


def as_expression(name: object, value: Any) -> Expr:
    """A number or SymPy expression in SymPy. Text is refused, not run."""
    try:
        if isinstance(expression := sympify(value, strict=True), Expr):
            return expression
    except SympifyError:
        pass
    raise ValueError(
        f"{name} must be one number or SymPy expression; got {value!r}. For arrays, use to_python()"
    )
