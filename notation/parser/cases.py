r"""LaTeX's ``cases``, as a Piecewise."""

from collections.abc import Iterator

from lark import Token
from sympy import Expr, Piecewise

from ..lexer.cursor import Tokens, rows
from ..lexer.tokens import fault, tokenize
from .conditions import truth
from .scope import TreeBuilder


def piecewise(builder: TreeBuilder, place: Token) -> Expr:
    """The environment that spans `place`. As is the custom, the first condition that holds decides."""
    text = builder.text
    start, end = place.start_pos or 0, place.end_pos or 0
    inside = [token for token in tokenize(text) if start < (token.start_pos or 0) < end][:-1]

    def read(tokens: Tokens) -> Expr:
        return builder.reader.part(text, tokens, builder.bound)

    try:
        return Piecewise(
            *(
                (read(value), True if condition == ["otherwise"] else truth(condition, text, read))
                for value, condition in _rows(inside, text, place)
            )
        )
    except TypeError as error:  # how SymPy refuses to compare complex numbers
        raise ValueError(str(error)) from None


def _rows(tokens: Tokens, text: str, place: Token) -> Iterator[tuple[Tokens, Tokens]]:
    for row in rows(tokens, text, r"\\\\"):
        cells = [cell[: len(cell) - (cell[-1:] in ([","], ["."], [";"]))] for cell in rows(row, text, "&")]
        if len(cells) != 2:
            raise fault("write each case as 'value & condition'", text, *(row[:1] + row[-1:] or [place]))
        yield cells[0], cells[1]
