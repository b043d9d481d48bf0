"""Factors side by side that are more likely a word or an unknown function than a product."""

import re
from difflib import get_close_matches
from typing import Any

from lark import Token

from ..errors import UnknownNameError
from ..lexer.cursor import gap, outermost
from ..lexer.names import bare_letters, is_letter, stem
from ..lexer.tokens import tokenize
from ..vocabulary import CALLS, CONSTANTS
from . import runs
from .scope import TreeBuilder

_FUNCTION_LETTERS = ("f", "g", "h", "F", "phi", "Phi", "Theta", "Omega")


def check_factors(builder: TreeBuilder, left: Any, right: Any) -> None:
    """``D(D+1)`` is a product, but ``f(x)``, ``digama(x+1)`` and ``2x always`` are not."""
    text, first, second = builder.text, runs.base(left), runs.base(right)
    if first.data == "name" and second.data == "group" and second.children[0] != "{":
        name = first.children[0]
        is_prime_count = (
            name.value == "pi" and second.children[0] == "(" and second.children[1].data == "name"
        )
        if (is_prime_count and left is first) or (
            _is_unknown(builder, name) and _is_call(text, left, second)
        ):
            near = get_close_matches(name, CALLS, n=1, cutoff=0.7) if len(name) > 2 else []
            remedy = f"did you mean {near[0]}?" if near else f"define it, or for a product write {name}*(...)"
            raise UnknownNameError(f"unknown function '{name}'; {remedy}", text, name.start_pos, name.end_pos)
    between = gap(text, runs.leaves(left)[-1], runs.leaves(right)[0])
    if "\\\\" in between:
        raise builder.refusal(r"a line ends between these with no sign: add +, - or \times", left, right)
    if re.search(r"\s", between) and not runs.is_bare(left):
        for name in (node.children[0] for node in (left, right) if node.data == "name"):
            is_word = name.isalpha() and not is_letter(name) and not name.endswith(("bar", "hat", "tilde"))
            if (
                is_word
                and builder.reader.symbols is None
                and _is_unknown(builder, name)
                and _is_relation(text)
            ):
                problem = f"'{name}' looks like a word; if it is a symbol, declare it or put * beside it"
                raise UnknownNameError(problem, text, name.start_pos, name.end_pos)


def _is_unknown(builder: TreeBuilder, name: Token) -> bool:
    reader = builder.reader
    return not (name in (*builder.bound, *CONSTANTS, *(reader.constants or ())) or reader.declares(name))


def _is_call(text: str, left: Any, bracket: Any) -> bool:
    name = runs.base(left).children[0]
    if left.data == "name" and bracket.children[0] == "(":
        is_tight = r"\!" in gap(text, name, bracket.children[0])
        if is_tight or not is_letter(name) or len(bracket.children) > 3 or len(runs.leaves(bracket)) == 3:
            return True
    if not is_letter(name):
        return left.data == "name" and not gap(text, name, bracket.children[0])
    if stem(name) in bare_letters(text):
        return False
    # A factor of one side of a relation would show on the other side too.
    return stem(name) in _FUNCTION_LETTERS or (left.data == "name" and _is_relation(text))


def _is_relation(text: str) -> bool:
    return any(token.type == "RELATION" for token in outermost(tokenize(text)))
