"""What reference works print, rewritten in the plain calls that the grammar knows."""

from collections.abc import Callable

from lark import Token

from ..nesting import MOST_LEVELS, TOO_DEEP
from ..vocabulary import CALLS
from . import conventions
from .calculus import Calculus
from .cursor import Cursor, Tokens, call, first_unbraced, grouped, number, unbraced
from .namer import Namer
from .names import canonical
from .tokens import fault, like, split, unit_end

_INERT = {"NUMBER", "SIGN", "TIMES", "OVER", "POWER", "COMMA"}  # no construct starts with one
_FLOORS = {"⌊": "floor", "⌈": "ceil"}
_STIRLING = {
    "[": ("stirling_cycles", "[n k] is the unsigned Stirling number of the first kind"),
    r"\{": ("stirling2", "{n k} is the Stirling number of the second kind"),
    "(": ("binomial", ""),
}
_FACTORIALS = {
    "overline": ("rf", "x^(overlined k) is the rising factorial"),
    "underline": ("FallingFactorial", "x^(underlined k) is the falling factorial"),
}


class Constructs:
    """Rewrites the tokens of one text, whose words `namer` has split. `note` records each convention."""

    def __init__(self, namer: Namer, note: Callable[[str], None], in_claim: bool) -> None:
        self.namer, self.text, self.note, self.in_claim = namer, namer.text, note, in_claim
        self._depth = 0
        self.calculus = Calculus(self.text, self.rewrite, namer.is_symbol)

    def rewrite(self, tokens: Tokens) -> Tokens:
        """`tokens`, with a call for each construct."""
        if self._depth > MOST_LEVELS and tokens:
            raise fault(TOO_DEEP, self.text, tokens[0])
        self._depth += 1
        cursor, done = Cursor(tokens), []
        term, is_marked = 0, False  # where the term that an evaluation bar would close begins
        while cursor:
            token = cursor.peek()
            if not is_marked and self._follows_null_delimiter(token):
                term, is_marked = len(done), True
            if token.type == "BAR" and cursor.peek(1).type == "UNDER":
                done[term:] = self.calculus.evaluation(done[term:], cursor.take(), cursor)
                is_marked = False
                continue
            piece = self._piece(cursor)
            done += self._factorial(piece, cursor)
            term = len(done) if token.type in ("SIGN", "COMMA") and not is_marked else term
        self._depth -= 1
        return done

    def _follows_null_delimiter(self, token: Token) -> bool:
        return self.text.endswith((r"\left.", r"\left. "), 0, token.start_pos)

    def _piece(self, cursor: Cursor) -> Tokens:
        token = cursor.peek()
        if token.type in _INERT:
            return [cursor.take()]
        if found := self.calculus.derivative(cursor) or self._hypergeometric(cursor):
            return found
        if token.type == "OPEN":
            return self._bracket(cursor)
        if token.type == "UNDER":  # a label, or the range of a sum
            mark, label = cursor.take(), cursor.unit()
            is_range = any(part.type == "RELATION" for part in label)
            return [mark, *(self.rewrite(label) if is_range else label)]
        if token.type == "NAME" and (use := conventions.use_at(cursor, self.namer, self.in_claim)):
            self.note(use.convention.reading)
            arguments = map(self.rewrite, use.arguments)
            return call(use.convention.function, token, *arguments, above=self.rewrite(use.above))
        cursor.take()
        if token.type == "COMMAND":
            return self._command(token, cursor)
        if token == "log" and cursor.peek().type == "UNDER":
            return self._logarithm(token, cursor)
        if token.type == "NAME" and cursor.peek().type == "PRIMES" and self._is_function(token):
            order = grouped(cursor.scripts().above, token)
            return [like(token, "FUNCTION", token), like(token, "POWER", "^"), *order]
        return [token]

    def _is_function(self, name: Token) -> bool:
        return self.namer.is_defined(name) or (name in CALLS and not self.namer.is_symbol(name))

    def _command(self, command: Token, cursor: Cursor) -> Tokens:
        if command == "int":
            return self.calculus.integral(command, cursor)
        if command == "lim":
            return self.calculus.limit(command, cursor)
        if command != "overline":
            raise fault(rf"\{command} has no meaning in this place", self.text, command)
        inside = cursor.argument()
        if all(token.type == "NUMBER" for token in inside):
            raise fault("write a repeating decimal as a fraction", self.text, command)
        if len(inside) == 1 and (self.namer.is_symbol(f"{inside[0]}bar") or f"{inside[0]}_" in self.text):
            return [like(command, "NAME", canonical(f"{inside[0]}bar"))]  # a mean
        self.note("an overline is the complex conjugate")
        return call("conjugate", command, self.rewrite(inside))

    def _bracket(self, cursor: Cursor) -> Tokens:
        opening, *inside, closing = cursor.unit()
        if opening in _FLOORS:
            return call(_FLOORS[opening], opening, self.rewrite(inside))
        stacked, _ = split(unbraced(inside), "COMMAND", "atop")
        if len(stacked) == 2 and opening in _STIRLING:
            name, reading = _STIRLING[opening]
            self.note(reading)
            return call(name, opening, *map(self.rewrite, stacked))
        inside = self.rewrite(inside)
        if cursor.peek().type == "UNDER" and opening == "[":
            return self.calculus.evaluation(inside, opening, cursor)
        if cursor.peek().type == "UNDER" and opening == "(":
            cursor.take()
            self.note("(a)_n is Pochhammer's rising factorial")
            return call("rf", opening, inside, self.rewrite(cursor.argument()))
        return [opening, *inside, closing]

    def _factorial(self, base: Tokens, cursor: Cursor) -> Tokens:
        r"""`base`, or ``base^{\underline{k}}`` if that follows."""
        if not (cursor.peek().type == "POWER" and cursor.peek(1) == "{" and cursor.peek(2) in _FACTORIALS):
            return base
        mark = cursor.take()
        exponent = Cursor(cursor.argument())
        name, reading = _FACTORIALS[exponent.take()]
        count = exponent.argument()
        if exponent or (name == "rf" and not self._may_count(count)):
            raise fault(f"this exponent is ambiguous: write {name}(x, k), or x^conjugate(s)", self.text, mark)
        self.note(reading)
        return call(name, base[0], base, self.rewrite(count))

    def _may_count(self, tokens: Tokens) -> bool:
        return all(token.type != "NAME" or token in "jklmnpqrN" for token in tokens)

    def _logarithm(self, name: Token, cursor: Cursor) -> Tokens:
        r"""``\log_b x``."""
        base, above = cursor.scripts()
        if base in (["2"], ["10"]):
            superscript = [like(name, "POWER", "^"), *grouped(self.rewrite(above), name)] if above else []
            return [like(name, "FUNCTION", f"log{base[0]}"), *superscript]
        is_bracketed = cursor.peek().type == "OPEN"
        argument = cursor.unit() if is_bracketed else cursor.term()
        if not is_bracketed and len(argument) != 1:
            raise fault("it is unclear where the argument of log ends: put it in brackets", self.text, name)
        return call("log", name, self.rewrite(argument), self.rewrite(base), above=self.rewrite(above))

    def _hypergeometric(self, cursor: Cursor) -> Tokens | None:
        r"""``{}_2F_1(a, b; c; z)``, with commas alone, or with the parameters stacked."""
        ahead, place = Cursor(cursor.tokens, cursor.at), cursor.peek()
        if place == "{" and unit_end(ahead.tokens, ahead.at) > ahead.at + 2:  # as in {{}_2F_1}(...)
            inside = ahead.argument()
            ahead = Cursor(inside + ahead.tokens[ahead.at :]) if inside[:3] == ["{", "}", "_"] else Cursor([])
        if [ahead.peek(), ahead.peek(1)] == ["{", "}"]:
            ahead.unit()
        elif cursor.at and cursor.tokens[cursor.at - 1].type not in ("SIGN", "TIMES"):
            return None
        if ahead.peek().type != "UNDER":
            return None
        above, letter, below = ahead.scripts().below, ahead.argument(), ahead.scripts().below
        if letter != ["F"] or not "".join(above).isdigit() or not "".join(below).isdigit():
            return None
        upper, count = int("".join(above)), int("".join(above)) + int("".join(below)) + 1
        flat = [like(t, "COMMA", ",") if t == "atop" else t for t in _unstacked(ahead.unit()[1:-1])]
        arguments = [part for part in split(flat, "COMMA", None)[0] if part not in ([], ["-"])]
        if len(arguments) != count:
            raise fault(f"this function takes {count} arguments, not {len(arguments)}", self.text, letter[0])
        cursor.at = len(cursor.tokens) - (len(ahead.tokens) - ahead.at)
        is_bold = "bf" in self.text[letter[0].start_pos : letter[0].end_pos]
        self.note(f"{'a bold F is the regularized' if is_bold else 'pFq is the'} hypergeometric function")
        name = "regularized_hypergeometric" if is_bold else "hypergeometric"
        return call(name, place, number(upper, place), *map(self.rewrite, arguments))


def _unstacked(tokens: Tokens) -> Tokens:
    r"""``{a, b \atop c}; z`` without the braces."""
    return first_unbraced(tokens) if "atop" in Cursor(tokens).unit() else tokens
