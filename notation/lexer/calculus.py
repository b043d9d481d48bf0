r"""``\int``, ``\lim`` and ``d/dx``, rewritten as calls of Integral, Limit and diff."""

from collections.abc import Callable

from lark import Token

from .cursor import Cursor, Tokens, call, first_unbraced, gap, grouped, listed, number, unbraced
from .names import is_letter
from .tokens import fault, like, split, unit_end

_D = ("d", "partial")


class Calculus:
    """Each method starts after its sign. `rewrite` serves the parts, and `is_symbol` tells declared names."""

    def __init__(
        self, text: str, rewrite: Callable[[Tokens], Tokens], is_symbol: Callable[[str], bool]
    ) -> None:
        self.text, self.rewrite, self.is_symbol = text, rewrite, is_symbol

    def integral(self, sign: Token, cursor: Cursor) -> Tokens:
        r"""``\int_a^b f \, dt``. The dt may also come first, or stand above a fraction's line."""
        low, high = cursor.scripts()
        if low == ["R"] and not high:
            high = [like(sign, "NAME", "oo")]
            low = [like(sign, "SIGN", "-"), *high]
        if not (low and high):
            raise fault(r"an integral needs both ends, as in \int_0^1", self.text, sign)
        body: Tokens = []
        variable = None
        while variable is None:
            if not cursor:
                raise fault(r"this integral has no differential, such as \, dt", self.text, sign)
            if self._is_differential(cursor):
                cursor.take()
                variable = self._variable(cursor)
            elif cursor.peek() == "int" and cursor.peek().type == "COMMAND":
                body += self.integral(cursor.take(), cursor)
            elif cursor.peek().type == "FRACTION":
                body.append(cursor.take())
                above = cursor.unit()
                if self._is_differential(Cursor(above[:-1], max(0, len(above) - 3))):
                    variable = above[-2:-1]
                    above = grouped(above[1:-3] or number(1, sign), sign) + cursor.unit()
                body += above
            else:
                body += cursor.unit()
        if body and cursor.peek() in ("^", "(") and not gap(self.text, variable[-1], cursor.peek()):
            raise fault(
                "a differential must be that of a plain variable", self.text, variable[0], cursor.peek()
            )
        ahead = Cursor(cursor.tokens, cursor.at)
        rest = [] if cursor.peek().type == "SIGN" else ahead.term()
        is_open = not body or ("int" not in rest and not self._ends_in_differential(rest))
        if is_open and variable[0] in rest and variable[0] not in (*low, *high):
            body, cursor.at = [*grouped(body or number(1, sign), sign), *rest], ahead.at
        ends = listed(sign, variable, self.rewrite(low), self.rewrite(high))
        return call("Integral", sign, self.rewrite(body or number(1, sign)), ends)

    def _is_differential(self, cursor: Cursor) -> bool:
        d, name = cursor.peek(), cursor.peek(1)
        if d != "d" or name.type != "NAME" or not (is_letter(name) or self.is_symbol(name)):
            return False
        if cursor.at and cursor.tokens[cursor.at - 1].type in ("POWER", "UNDER"):
            return False
        # A symbol d is a factor as long as a later d could be the differential.
        later = cursor.tokens[cursor.at + 2 :]
        is_upright = self.text[d.start_pos : d.end_pos] != "d"
        return is_upright or not self.is_symbol("d") or "d" not in later or "int" in later

    def _ends_in_differential(self, tokens: Tokens) -> bool:
        return any(self._is_differential(Cursor(tokens, at)) for at in range(len(tokens)))

    def _variable(self, cursor: Cursor) -> Tokens:
        name = [cursor.take()]
        return [*name, cursor.take(), *cursor.unit()] if cursor.peek().type == "UNDER" else name

    def limit(self, sign: Token, cursor: Cursor) -> Tokens:
        r"""``\lim_{x \to a} f``, from both sides unless it says ``a^+``, ``a-`` or ``\downarrow``."""
        variable, point, side = tendency(cursor.scripts().below, self.text, sign)
        body = self.rewrite(cursor.term())
        return call("Limit", sign, body, variable, self.rewrite(point), number(side, sign))

    def derivative(self, cursor: Cursor) -> Tokens | None:
        r"""``\frac{d^n}{dx^n} f``, ``\frac{df}{dx}`` or ``d/dx f``, if one starts here."""
        ahead, sign = Cursor(cursor.tokens, cursor.at), cursor.peek()
        if sign.type == "FRACTION" and sign.endswith("frac"):
            ahead.take()
            above, below = Cursor(ahead.argument()), Cursor(first_unbraced(ahead.argument()))
        else:
            above = below = ahead
        if above.take() not in _D:
            return None
        order = above.scripts().above
        if (above is ahead and ahead.take().type != "OVER") or below.take() not in _D:
            return None
        if below.peek().type != "NAME":
            return None
        variable = self._variable(below)
        if below.scripts().above != order or (below is not ahead and below):
            if self.is_symbol("d"):
                return None
            raise fault("write one derivative at a time, of one order above and below", self.text, sign)
        operand = [] if above is ahead else above.tokens[above.at :]
        if self.is_symbol("d") and above.tokens[0] == "d" and (operand or above is ahead):
            raise fault("d is a symbol here: write diff(f, x), or put * after d", self.text, sign)
        operand = operand or self._operand(sign, ahead, variable[0])
        cursor.at = ahead.at
        return call("diff", sign, self.rewrite(operand), variable, self.rewrite(order) or number(1, sign))

    def _operand(self, sign: Token, cursor: Cursor, variable: Token) -> Tokens:
        term = cursor.term()
        if not term:
            raise fault("nothing follows this derivative", self.text, sign)
        rest = term[unit_end(term, 0) :]
        is_closed = term[0] in ("(", "[") and rest and rest[0].type not in ("POWER", "UNDER")
        is_reopened = any(
            token in _D and at > 2 and term[at - 2].type == "FRACTION" for at, token in enumerate(term)
        )
        if (is_closed and variable in rest) or (is_reopened and term[0].type not in ("FRACTION", "OPEN")):
            problem = "it is unclear how far this derivative reaches: put brackets around it"
            raise fault(problem, self.text, sign, term[-1])
        return term

    def evaluation(self, body: Tokens, place: Token, cursor: Cursor) -> Tokens:
        """``[f]_{x=a}``, or ``[f]_{x=a}^{b}`` for the difference of two values."""
        below, above = cursor.scripts()
        parts, marks = split(below, "RELATION", "=")
        if len(marks) != 1 or not body:
            raise fault("name the variable here, as in [f]_{x=0}", self.text, place)
        variable, low = parts
        value = call("Subs", place, body, variable, self.rewrite(low))
        if not above:
            return value
        high = self.rewrite(split(above, "RELATION", "=")[0][-1])
        return grouped([*call("Subs", place, body, variable, high), like(place, "SIGN", "-"), *value], place)


def tendency(tokens: Tokens, text: str, place: Token) -> tuple[Tokens, Tokens, int]:
    """The variable and the point of ``x -> a``, and the side: 1 from above, -1 from below, 0 for both."""
    parts, arrows = split(tokens, "ARROW", None)
    if len(parts) != 2 or not all(parts):
        raise fault(r"say what tends where, as in x \to 0", text, place)
    variable, point = map(unbraced, parts)
    side = {"down": 1, "up": -1}.get(arrows[0], 0)
    end = 3 if point[-3::2] == ["{", "}"] else 1
    if (mark := unbraced(point[-end:])) in (["+"], ["-"]):
        side, point = 1 if mark == ["+"] else -1, point[:-end]
        point = point[:-1] if point and point[-1].type == "POWER" else point
    return variable, point, side
