"""Names: their one spelling, their letters, and what a text shows of them."""

import re
import unicodedata
from functools import lru_cache

from lark import Token

from ..vocabulary import CALLS
from .cursor import Cursor
from .tokens import tokenize, unit_end

_LETTERS = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau "
    "upsilon phi chi psi omega"
)
GREEK = frozenset(_LETTERS.split()) | frozenset(_LETTERS.title().split())


def canonical(name: str) -> str:
    """The one spelling of a name: ``D_1`` is ``D1``, and ``ν`` is ``nu``."""
    return re.sub(r"_\{?(\d+)\}?$", r"\1", spelt(name))


def is_letter(name: str) -> bool:
    """Whether `name` is one Latin or Greek letter, with any index."""
    return len(stem(name)) == 1 or stem(name) in GREEK


def spelt(word: str) -> str:
    r"""``nu`` for ``ν`` or ``\nu``."""
    if "Α" <= word[:1] <= "ω":
        *_, case, _, letter = unicodedata.name(word[0], "? ? ?").replace("LAMDA", "LAMBDA").split()
        return (letter.title() if case == "CAPITAL" else letter.lower()) + word[1:]
    return re.sub(r"^\\((var|up)(?=[a-z]{2})(?!silon))?", "", word)


@lru_cache(maxsize=64)
def bare_letters(text: str) -> frozenset[str]:
    """The letters that stand somewhere in `text` with no bracket after them, and so are no functions."""
    found, tokens = set(), tokenize(text)
    for at, token in enumerate(tokens):
        if token.type in ("WORD", "STYLED"):
            name = spelt(token) if token.type == "WORD" else re.findall(r"[A-Za-z]+", token)[-1]
            is_one_name = is_letter(name) or name in CALLS or not token[0].isalpha()
            letters = [stem(name)] if is_one_name else list(name)
            after = Cursor(tokens, at + 1)
            after.scripts()
            found.update(letters[:-1] if after.peek() in ("(", "[") else letters)
    return frozenset(found)


def stem(name: str) -> str:
    """`name` without its index."""
    return name.partition("_")[0].rstrip("0123456789")


def indices(tokens: list[Token]) -> set[str]:
    """The names that sums, products and integrals bind."""
    found = set()
    for index, token in enumerate(tokens):
        before = tokens[max(0, index - 2) : index]
        if token.type == "OPERATOR":
            start = unit_end(tokens, index + 2) + 1 if tokens[index + 1 : index + 2] == ["^"] else index + 2
            found |= {t for t in tokens[start : unit_end(tokens, start)] if t.type == "WORD"}
        elif before[-1:] == ["for"] or (before == [",", "("] and tokens[index + 1 : index + 2] == [","]):
            found.add(token)
    return {spelt(name) for name in found}
