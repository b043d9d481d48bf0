"""Walking along tokens, and writing new ones in the grammar's plain forms."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lark import Token

from .tokens import like, unit_end

Tokens = list[Token]
_END = Token("END", "")


class Scripts(NamedTuple):
    """What stands below and above a name, without its braces. Primes count as ``^{(k)}``."""

    below: Tokens
    above: Tokens


class Cursor:
    """A place in a list of tokens."""

    def __init__(self, tokens: Tokens, at: int = 0) -> None:
        self.tokens, self.at = tokens, at

    def __bool__(self) -> bool:
        return self.at < len(self.tokens)

    def peek(self, ahead: int = 0) -> Token:
        """The next token, or a later one; an empty token past the end."""
        return self.tokens[self.at + ahead] if self.at + ahead < len(self.tokens) else _END

    def take(self) -> Token:
        """Pass the next token."""
        token, self.at = self.peek(), self.at + 1
        return token

    def unit(self) -> Tokens:
        """Pass the next token, or the whole bracket that it opens."""
        start, self.at = self.at, max(self.at, unit_end(self.tokens, self.at))
        return self.tokens[start : self.at]

    def argument(self) -> Tokens:
        r"""Pass an argument of LaTeX's: a group, a token, ``-1`` or ``\frac{a}{b}``."""
        unit = self.unit()
        if unit and unit[0].type == "SIGN":
            return unit + self.unit() if self.peek().type in ("NAME", "NUMBER") else unit
        return unit + self.unit() + self.unit() if unit and unit[0].type == "FRACTION" else unbraced(unit)

    def scripts(self) -> Scripts:
        """Pass a subscript and a superscript, in either order."""
        below, above = [], []
        while True:
            token = self.peek()
            if token.type == "UNDER" and not below:
                self.take()
                below = self.argument()
            elif token.type == "POWER" and not above:
                self.take()
                above = self.argument()
            elif token.type == "PRIMES" and not above:
                count = token.count("prime") or len(unicodedata.normalize("NFKC", token))
                above = grouped([like(token, "NUMBER", str(count))], self.take(), "()")
            else:
                return Scripts(below, above)

    def term(self) -> Tokens:
        """Pass the rest of a term: all that comes before a plus, a minus, a comma or an evaluation bar."""
        start = self.at
        while self and self.peek().type not in ("COMMA", "RELATION", "FOR"):
            is_unary = self.at == start or self.tokens[self.at - 1].type in ("POWER", "TIMES", "OVER")
            if (self.peek().type == "SIGN" and not is_unary and not self._is_within_bars(start)) or (
                self.peek().type == "BAR" and self.peek(1).type == "UNDER"
            ):
                break
            self.unit()
        return self.tokens[start : self.at]

    def _is_within_bars(self, start: int) -> bool:
        return sum(token.type == "BAR" for token in self.tokens[start : self.at]) % 2 == 1


def unbraced(tokens: Tokens, openings: Sequence[str] = ("{",)) -> Tokens:
    """`tokens` without the braces that enclose them all."""
    while tokens and tokens[0] in openings and unit_end(tokens, 0) == len(tokens):
        tokens = tokens[1:-1]
    return tokens


def first_unbraced(tokens: Tokens) -> Tokens:
    """``{dx}^2`` as ``dx^2``."""
    end = unit_end(tokens, 0) if tokens else 0
    return unbraced(tokens[:end]) + tokens[end:]


def outermost(tokens: Tokens) -> Iterator[Token]:
    """The tokens outside all brackets, and the openings of those brackets."""
    cursor = Cursor(tokens)
    while cursor:
        yield cursor.unit()[0]


def rows(tokens: Tokens, text: str, mark: str) -> list[Tokens]:
    """The stretches between the places outside all brackets where the layout matches the pattern `mark`."""
    cursor, found = Cursor(tokens), [[]]
    while cursor:
        if found[-1] and re.search(mark, gap(text, found[-1][-1], cursor.peek())):
            found.append([])
        found[-1] += cursor.unit()
    return found


def grouped(tokens: Tokens, place: Token, brackets: str = "{}") -> Tokens:
    """`tokens` in brackets."""
    return [like(place, "OPEN", brackets[0]), *tokens, like(place, "CLOSE", brackets[1])]


def listed(place: Token, *items: Tokens) -> Tokens:
    """``(a, b, c)``."""
    joined = [token for item in items for token in (like(place, "COMMA", ","), *item)]
    return grouped(joined[1:], place, "()")


def call(name: str, place: Token, *arguments: Tokens, above: Tokens | None = None) -> Tokens:
    """``name(a, b, c)``, with any superscript on the name."""
    superscript = [like(place, "POWER", "^"), *grouped(above, place)] if above else []
    return [like(place, "FUNCTION", name), *superscript, *listed(place, *arguments)]


def number(value: int, place: Token) -> Tokens:
    """A whole number."""
    return [like(place, "SIGN", "-")] * (value < 0) + [like(place, "NUMBER", str(abs(value)))]


def gap(text: str, before: Token, after: Token) -> str:
    """The layout that was typed between two tokens."""
    return text[before.end_pos : after.start_pos]
