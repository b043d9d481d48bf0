"""The JSON form of a series.

An expression is a tree: a rational is a string such as "-5/24", a symbol is {"symbol": name}, and
anything else is a list of a SymPy name and its arguments.
"""

import json
import re
from typing import Any

import sympy
from sympy import Basic, Expr, Function, NumberSymbol, Rational, Symbol
from sympy.core.function import AppliedUndef

FORMAT, VERSION = "entroseries-series", 1

_STRUCTURES = {"Add", "Mul", "Pow", "Sum", "Product", "Tuple", "Indexed", "IndexedBase"}
_CONSTANTS = {
    type(c).__name__: c for c in vars(sympy).values() if isinstance(c, NumberSymbol) or c is sympy.I
}


def dumps(name: str, variable: Symbol, order: Expr, terms: dict[Expr, Expr]) -> str:
    head = {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "variable": _tree(variable),
        "order": _tree(order),
    }
    rows = [json.dumps({"power": _tree(power), "coefficient": _tree(c)}) for power, c in terms.items()]
    return json.dumps(head).removesuffix("}") + ', "terms": [\n' + ",\n".join(rows) + "\n]}"


def loads(text: str | bytes) -> tuple[str, Symbol, Expr, dict[Expr, Expr]]:
    try:
        document = json.loads(text)
        if document["format"] != FORMAT:
            raise ValueError(f"its format is {document['format']!r}")
        if document["version"] != VERSION:
            raise ValueError(f"it has version {document['version']!r}, and this release reads {VERSION}")
        terms = {_expression(term["power"]): _expression(term["coefficient"]) for term in document["terms"]}
        return str(document["name"]), _expression(document["variable"]), _expression(document["order"]), terms
    except KeyError as error:
        raise ValueError(f"cannot read this as a series: it has no {error}") from None
    except (ValueError, TypeError, RecursionError) as error:
        raise ValueError(f"cannot read this as a series: {error}") from None


def _tree(node: Basic) -> Any:
    if isinstance(node, Rational):
        return str(node)
    if isinstance(node, Symbol):
        stated = getattr(node, "_assumptions_orig", {})
        return {"symbol": node.name} | ({"assumptions": stated} if stated else {})
    name, arguments = type(node).__name__, [_tree(argument) for argument in node.args]
    if isinstance(node, AppliedUndef):
        return {"function": name, "arguments": arguments}
    if name not in _CONSTANTS:
        _head(name)  # never write what could not be read
    return [name, *arguments]


def _expression(tree: Any) -> Any:
    match tree:
        case str() if re.fullmatch(r"-?\d+(/[1-9]\d*)?", tree):
            return Rational(*map(int, tree.split("/")))
        case {"symbol": str(name)}:
            return Symbol(name, **tree.get("assumptions", {}))
        case {"function": str(name), "arguments": list(arguments)}:
            return Function(name)(*map(_expression, arguments))
        case [str(name)] if name in _CONSTANTS:
            return _CONSTANTS[name]
        case [str(name), *arguments]:
            return _head(name)(*map(_expression, arguments))
    raise ValueError(f"{tree!r} is not an expression")


def _head(name: str) -> Any:
    head = getattr(sympy, name, None)
    if name in _STRUCTURES or (isinstance(head, sympy.FunctionClass) and name in sympy.functions.__all__):
        return head
    raise ValueError(f"{name!r} is not a function that a stored series can hold")
