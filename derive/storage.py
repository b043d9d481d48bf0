"""The JSON form of a series.

An expression is a tree: a rational is a string such as "-5/24", a symbol is {"symbol": name}, a
decimal is {"decimal": "0.5", "bits": 53}, and anything else is a list of a SymPy name and its arguments.
Version 1 has only the name, variable, order and terms.
"""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

import sympy
from sympy import Basic, Expr, Float, Function, NumberSymbol, Rational, S, Symbol
from sympy.core.function import AppliedUndef

from ..notation import FUNCTIONS, Condition, Domain
from ..notation.guards import HELD, MOST_DEGREE, constant_size, held, is_large, size
from ..notation.sum_constant import SumConstant
from ..notation.text import digits
from .combinations import Coefficient, Combination, Monomial

FORMAT, VERSION = "entroseries-series", 2

_MOST_DIGITS = 100_000
_STRUCTURES = {"Add", "Mul", "Pow", "Sum", "Product", "Integral", "Tuple", "Indexed", "IndexedBase"}
_CONSTANTS = {
    type(c).__name__: c for c in vars(sympy).values() if isinstance(c, NumberSymbol) or c is sympy.I
} | {"Infinity": sympy.oo, "NegativeInfinity": -sympy.oo}
_ROWS = {head.__name__: head for head in (*FUNCTIONS, SumConstant)}


class Stored(NamedTuple):
    """What a file holds; see `Series`."""

    name: str
    variable: Symbol
    order: Expr
    terms: dict[Expr, Coefficient]
    domain: Domain
    conditions: Sequence[Condition]
    factor: Expr
    remainder: Expr | None
    point: Expr
    side: int


def dumps(series: Stored) -> str:
    domain = series.domain
    head = {
        "format": FORMAT,
        "version": VERSION,
        "name": series.name,
        "variable": _tree(series.variable),
        "order": _tree(series.order),
        **{key: _tree(getattr(series, key)) for key in ("point", "factor", "remainder")},
        "side": series.side,
        "domain": {
            "symbols": domain.names,
            "whole": sorted(domain.whole),
            "conditions": _rows(domain.conditions),
        },
        "conditions": _rows(series.conditions),
    }
    factors = cache(lambda monomial: json.dumps(list(map(_tree, monomial.factors)))[1:-1])

    def term(monomial: Monomial, number: str) -> str:
        if monomial.expr is S.One:
            return f'"{number}"'
        return (
            json.dumps(_tree(monomial.expr)) if number == "1" else f'["Mul", "{number}", {factors(monomial)}]'
        )

    def written(coefficient: Coefficient) -> str:
        if isinstance(coefficient, Combination):
            return f'["Add", {", ".join(term(m, str(c)) for m, c in coefficient.numbers.items())}]'
        return json.dumps(_tree(coefficient))

    rows = [f'{{"power": {written(p)}, "coefficient": {written(c)}}}' for p, c in series.terms.items()]
    return json.dumps(head).removesuffix("}") + ', "terms": [\n' + ",\n".join(rows) + "\n]}"


def loads(text: str | bytes) -> Stored:
    try:
        document = json.loads(text)
        if document["format"] != FORMAT:
            raise ValueError(f"its format is {document['format']!r}")
        if document["version"] not in (1, VERSION):
            raise ValueError(f"it has version {document['version']!r}, and this release reads 1 to {VERSION}")
        if document["version"] == 1:
            document |= {"domain": {"symbols": [], "whole": [], "conditions": []}, "conditions": []}
        return _stored(document)
    except KeyError as error:
        raise ValueError(f"cannot read this as a series: it has no {error}") from None
    except (ValueError, TypeError, AttributeError, IndexError, RecursionError) as error:
        raise ValueError(f"cannot read this as a series: {error}") from None


def _stored(document: Any) -> Stored:
    variable, order = _expression(document["variable"]), _expression(document["order"])
    if not isinstance(variable, Symbol):
        raise ValueError(f"its variable, {variable}, is not a symbol")
    terms = {_expression(term["power"]): _expression(term["coefficient"]) for term in document["terms"]}
    if len(terms) < len(document["terms"]):
        raise ValueError("it has two terms of one power")
    for power, coefficient in [(order, order), *terms.items()]:
        if not (isinstance(power, Expr) and isinstance(coefficient, Expr)) or power.has(variable):
            raise ValueError(f"the power {power} and the coefficient {coefficient} make no term")
        if (power - order).is_positive:
            raise ValueError(f"it has a term of power {power}, past its order, {order}")
    known = document["domain"]
    domain = Domain.of(known["symbols"]) | Domain.of(
        known["whole"], ["whole"], _conditions(known["conditions"])
    )
    rest = {"factor": S.One, "remainder": None, "point": sympy.oo}
    for key in rest.keys() & document.keys():
        rest[key] = _expression(document[key])
        if not isinstance(rest[key], Expr) or (key == "point" and rest[key].has(variable)):
            raise ValueError(f"its {key} cannot be {rest[key]}")
    if (side := document.get("side", 1)) not in (1, -1):
        raise ValueError(f"its side is {side!r}, and not 1 or -1")
    conditions = _conditions(document["conditions"])
    return Stored(str(document["name"]), variable, order, terms, domain, conditions, side=int(side), **rest)


def _rows(conditions: Sequence[Condition]) -> list[Any]:
    return [[_tree(left), relation, _tree(right)] for left, relation, right in conditions]


def _conditions(rows: Any) -> list[Condition]:
    return [_condition(*row) for row in rows]


def _condition(left: Any, relation: str, right: Any) -> Condition:
    if relation not in ("<", "<=", ">", ">=", "=", "!="):
        raise ValueError(f"{relation!r} is not a relation")
    if relation == "=" and right == ["floor", left]:
        return Condition.whole(_expression(left))
    return Condition(_expression(left), relation, _expression(right))


def _tree(node: Basic) -> Any:
    if isinstance(node, Rational):
        return digits(node)
    if isinstance(node, Float):
        [(text, bits)] = re.findall(r"'(.*)', precision=(\d+)", sympy.srepr(node))
        return {"decimal": text, "bits": int(bits)}
    if isinstance(node, Symbol):
        stated = {
            trait: true for trait, true in node.assumptions0.items() if (trait, true) != ("commutative", True)
        }
        return {"symbol": node.name} | ({"assumptions": stated} if stated else {})
    parts = node.readable() if isinstance(node, SumConstant) else node.args
    name, arguments = type(node).__name__, [_tree(argument) for argument in parts]
    if isinstance(node, AppliedUndef):
        return {"function": name, "arguments": arguments}
    if name not in _CONSTANTS:
        _head(name)  # never write what could not be read
    return [name, *arguments]


def _expression(tree: Any) -> Any:
    match tree:
        case str() if re.fullmatch(r"-?\d+(/[1-9]\d*)?", tree) and len(tree) < 2 * _MOST_DIGITS:
            return Rational(*(int(Decimal(part)) for part in tree.split("/")))
        case {"symbol": str(name)}:
            return Symbol(name, **tree.get("assumptions", {}))
        case {"function": str(name), "arguments": list(arguments)}:
            return Function(name)(*map(_expression, arguments))
        case {"decimal": str(text), "bits": int(bits)} if 0 < bits <= _MOST_DIGITS:
            return Float(text, precision=bits)
        case [str(name)] if name in _CONSTANTS:
            return _CONSTANTS[name]
        case [str(name), *arguments]:
            return _built(_head(name), [*map(_expression, arguments)])
    raise ValueError(f"{tree!r} is not an expression")


def _built(head: Any, arguments: list[Any]) -> Any:
    """SymPy evaluates as it builds. A written series was evaluated already, so it holds no huge call."""
    if head in HELD:
        is_too_large = any(map(is_large, arguments[:-1])) or (is_large(arguments[-1]) and arguments[-1] < 0)
    elif head is sympy.Pow:
        is_too_large = size(arguments[0])[0] * constant_size(arguments[1]) > _MOST_DIGITS
    elif head is sympy.exp:
        is_too_large = any(
            abs(term.as_coeff_Mul()[0]) > _MOST_DIGITS and term.has(sympy.log)
            for term in sympy.Add.make_args(arguments[0])
        )
    else:
        is_special = head.__module__.startswith(("sympy.functions.special", "sympy.functions.combinatorial"))
        is_too_large = is_special and any(
            x.is_Rational and x.q <= 2 and abs(x) > MOST_DEGREE for x in arguments
        )
    if is_too_large:
        raise ValueError(f"a {head.__name__} in it is too large to evaluate")
    if (node := held(head, *arguments)) in (sympy.nan, sympy.zoo):
        raise ValueError(f"a {head.__name__} in it is undefined")
    return node


def _head(name: str) -> Any:
    head = _ROWS.get(name) or getattr(sympy, name, None)
    if (
        name in _STRUCTURES
        or name in _ROWS
        or (isinstance(head, sympy.FunctionClass) and name in sympy.functions.__all__)
    ):
        return head
    raise ValueError(f"{name!r} is not a function that a stored series can hold")
