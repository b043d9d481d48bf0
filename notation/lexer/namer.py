"""From words to names: Greek letters, subscripts, and names that were typed run together."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise

from lark import Token

from ..errors import FormulaError
from ..vocabulary import CALLS, CONSTANTS
from .cursor import Cursor
from .names import GREEK, bare_letters, canonical, is_letter, spelt
from .tokens import fault, like, tokenize, unit_end

_KEYWORDS = {"for": "FOR", "in": "IN", "range": "RANGE"}
_COMMANDS = {r"\int", r"\lim", r"\atop", r"\overline", r"\underline"}
_ENGLISH = {"the", "not", "but", "are", "has", "let", "mod", "iff", "all", "see", "its"}
_SHORT_ENGLISH = re.compile(r"(?<=[\w})]\s)(so|on|is|of|to|we|no|in|be)\s+[\w\\(\[]")
_UNSUPPORTED = {
    "begin": "this environment is not supported; for a binomial coefficient write \\binom{n}{k}",
    "mp": "write one claim for each sign",
    "pm": "write one claim for each sign",
}
_DIFFERENTIALS = re.compile(r"∫|\bd\S{0,3}\s*/\s*d[a-z]")
_TYPEFACES = ("mathbf", "mathcal", "mathscr", "mathsf", "boldsymbol", "bm")
_LONGEST_NAME = 40


class Namer:
    """Turns the words of one text into NAME and FUNCTION tokens.

    Args:
        text: The text, for messages.
        is_symbol: Whether a name is declared, as a symbol or a value.
        is_defined: Whether a name is one of the user's functions.
        closed: Whether undeclared symbols are errors. If not, only LaTeX has its words split.
        indices: The names that sums bind, so that ``p[i]`` is ``p_i``.
    """

    def __init__(
        self,
        text: str,
        is_symbol: Callable[[str], bool],
        is_defined: Callable[[str], bool],
        closed: bool,
        indices: Collection[str],
    ) -> None:
        self.text = text
        self.is_symbol = is_symbol
        self.is_defined = is_defined
        self.closed = closed
        self.indices = indices
        self.latex = re.search(r"\\[A-Za-z]|[_^]\{", text) is not None

    def words(self, tokens: list[Token]) -> list[Token]:
        """`tokens`, with each word split into names, and each ``cases`` environment as one token."""
        done: list[Token] = []
        cursor = Cursor(tokens)
        while cursor:
            if cursor.peek() == "begin" and cursor.peek().type == "OPEN":
                first, *_, last = cursor.unit()
                done.append(Token("CASES", "cases", first.start_pos, end_pos=last.end_pos))
                continue
            done += self._words(cursor.take())
            # {x}^2 is x^2, but the braces of \sin{x}^2 and x^{a}_b change the meaning.
            is_braced = done[-3::2] == ["{", "}"] and len(done) > 2 and done[-2].type == "NAME"
            is_free = len(done) < 4 or not (done[-4].type in ("POWER", "UNDER") or done[-4] in CALLS)
            if is_braced and is_free and cursor.peek().type in ("POWER", "UNDER", "PRIMES"):
                done[-3:] = [done[-2]]
        return done

    def name(self, tokens: list[Token]) -> list[Token]:
        """`tokens`, with their subscripts joined to the names, and the functions told from the symbols."""
        tokens = _subscripts_first(tokens)
        done: list[Token] = []
        index = 0
        while index < len(tokens):
            token = tokens[index]
            index += 1
            if token.type != "NAME":
                done.append(token)
                continue
            name = token.value
            while label := self._label(tokens, index, name):
                name, index = canonical(f"{name}_{label[0]}"), label[1]
            last = tokens[index - 1]
            is_operator = token == "partial" or (token in ("max", "min") and name != token)
            if is_operator and not self.is_known(name):
                raise fault(f"{token} is not supported in this form", self.text, token, last)
            if index < len(tokens) and (primes := tokens[index]).type == "PRIMES":
                problem = f"{name} is no known function, so it takes no prime: define {name}(x), or rename it"
                raise fault(problem, self.text, token, primes)
            done.append(self._classify(token, name, tokens[index:]))
            done[-1].end_pos = last.end_pos
        return done

    def _words(self, token: Token) -> Iterator[Token]:
        if token.type == "IMAGINARY":
            yield like(token, "NAME", "ⅈ")
        elif token.type in ("STYLED", "ACCENTED"):
            command, word = re.findall(r"[A-Za-z][A-Za-z0-9]*", token)
            accent = command.removeprefix("wide") if token.type == "ACCENTED" else ""
            if accent and word == "infty":
                raise fault("complex infinity is no value that can be checked", self.text, token)
            if command in _TYPEFACES and not self.is_defined(word) and _is_also_plain(word, self.text):
                raise fault(f"{token} and {word} would be one symbol: rename one", self.text, token)
            yield like(token, "NAME", word + accent)
        elif token.type == "KEYWORD" and token == "for" and "range" in self.text:
            yield like(token, "FOR", token)
        elif token.type in ("PROSE", "KEYWORD"):
            raise self._prose(token)
        elif token.type in ("FUNCTION", "NAME"):
            yield token
        elif token in _COMMANDS or (token == "lim" and not self.is_known(token)):
            yield like(token, "COMMAND", token.lstrip("\\"))
        elif token.lstrip("\\") in _UNSUPPORTED and (token.type == "SET" or token[0] == "\\"):
            raise fault(_UNSUPPORTED[token.lstrip("\\")], self.text, token)
        elif token.type == "NUMBER" and (tail := re.search(r"[eE]\d+$", token)) and self.is_symbol(tail[0]):
            head = token[: tail.start()]
            problem = f"'{token}' is ambiguous: write {head}*{tail[0]}, or {head}*10^{tail[0][1:]}"
            raise fault(problem, self.text, token)
        elif token.type != "WORD":
            yield token
        elif token in _KEYWORDS and " for " in self.text:
            yield like(token, _KEYWORDS[token], token)
        elif not token[0].isascii() or token[0] == "\\":
            name = spelt(token)
            if (
                token[0] == "\\"
                and name not in (*GREEK, "partial", "ell", "hbar")
                and not self.is_known(name)
            ):
                raise fault(f"the LaTeX command {token} is not supported", self.text, token)
            if token.startswith(r"\var") and re.search(rf"\\{name}(?![A-Za-z])", self.text):
                raise fault(rf"{token} and \{name} would be one symbol: rename one", self.text, token)
            yield like(token, "NAME", name)
        else:
            start = token.start_pos or 0
            subscript = self.text[:start].endswith(("_", "_{")) and not self.latex
            for part in [token.value] if subscript else self._parts(token):
                kind = "NUMBER" if part.isdigit() else "NAME"
                yield Token(kind, part, start, end_pos=start + len(part))
                start += len(part)

    def is_known(self, name: str) -> bool:
        """Whether `name` is declared, defined or built in."""
        return self.is_symbol(name) or self.is_defined(name) or name in CALLS or name in CONSTANTS

    def _parts(self, word: Token) -> list[str]:
        """The fewest known names that spell `word`, or else the word itself."""
        if self._ends_in_number(word):
            return [word[0], word[1:]]
        # Mathematica's names.
        if word.lower() in CALLS and len(word) > 2 and self.text[word.end_pos :].startswith("["):
            return [word.value if self.is_known(word) else word.lower()]
        # In LaTeX, re^x is a product.
        is_short = self.latex and not self._is_part(word) and not self._is_called(word)
        if word == "Li" and self.text[word.end_pos :].startswith("_") and not self.is_symbol("L"):
            return [word.value]
        if (self.is_known(word) and not is_short) or is_letter(word) or len(word) > _LONGEST_NAME:
            return [word.value]
        if word[0] == "d" and is_letter(word[1:]) and _DIFFERENTIALS.search(self.text):
            return ["d", word[1:]]
        if number := re.fullmatch(r"(ln|sqrt)(\d+)", word):
            return list(number.groups())
        if not (self.closed or self.latex) or self._is_subscripted_name(word):
            return [word.value]
        best: dict[int, list[str]] = {0: []}
        for end in range(1, len(word) + 1):
            ways = [[*best[at], word[at:end]] for at in list(best) if self._is_part(word[at:end])]
            if ways:
                best[end] = min(ways, key=len)
        parts = best.get(len(word), [word.value])
        if self._is_prose(word, parts):
            raise self._prose(word)
        return parts

    def _ends_in_number(self, word: Token) -> bool:
        r"""Whether the digits are a number, as in ``n2^n`` and ``\frac x2``, and no index."""
        if not re.fullmatch(r"[A-Za-z]\d+", word) or self.is_known(word):
            return False
        if re.search(r"(frac|binom)\s+$", self.text[: word.start_pos][-20:]):
            return True
        is_base = self.text[word.end_pos :].startswith(("^", "**")) and int(word[1:10]) > 1
        is_alone = set(re.findall(rf"{word[0]}_?\{{?\d+", self.text)) == {word}
        return is_base and is_alone and re.search(rf"\b{word[0]}\b", self.text) is not None

    def _is_called(self, word: Token) -> bool:
        return re.match(r"\s*(\\left)?\(", self.text[word.end_pos :]) is not None or word in (
            "Re",
            "Im",
            "He",
        )

    def _is_prose(self, word: Token, parts: list[str]) -> bool:
        """Whether letters that are set side by side look more like a word than like a product."""
        if _SHORT_ENGLISH.match(self.text, word.start_pos or 0) and len(parts) == 2:
            return not all(map(self.is_known, parts))
        if len(parts) < 3 or self.text[: word.start_pos].endswith(("_", "_{", "^{")):
            return False
        is_alphabet = word in "abcdefghijklmnopqrstuvwxyz"
        is_wordlike = word in _ENGLISH or (re.fullmatch("[A-Za-z][a-z]{3,}", word) and not is_alphabet)
        rest = re.sub(r"\\[A-Za-z]+|[A-Za-z]{3,}", " ", self.text)
        return bool(is_wordlike) and not all(self.is_known(part) or part in rest for part in parts)

    def _prose(self, word: Token) -> FormulaError:
        typed = self.text[word.start_pos : word.end_pos]
        problem = f"the word '{typed}' has no place in this formula; for a product, put * between its letters"
        return fault(problem, self.text, word)

    def _is_subscripted_name(self, word: Token) -> bool:
        match = re.match(r"[A-Za-z0-9]+_\w+", self.text[word.start_pos :])
        return match is not None and self.is_known(canonical(match[0]))

    def _is_part(self, part: str) -> bool:
        if self.latex and re.fullmatch(r"[A-Za-z]\d*", part):
            return True
        if len(part) == 2 and part != "ln" and part in CALLS and not self.is_defined(part):
            return self.is_symbol(part)
        # A stray e or O is far more often a typing error than a factor.
        return self.is_known(part) and (len(part) > 1 or self.is_symbol(part))

    def _label(self, tokens: list[Token], index: int, name: str) -> tuple[str, int] | None:
        """The subscript at `index`, or the upper indices of a tensor, and the index after it."""
        bracket = tokens[index : index + 3]
        if (
            bracket[::2] == ["[", "]"]
            and bracket[1] in self.indices
            and name not in CALLS
            and not self.is_defined(name)
        ):
            return bracket[1].value, index + 3
        if index + 1 >= len(tokens) or tokens[index].type not in ("UNDER", "POWER"):
            return None
        end = unit_end(tokens, index + 1)
        inside = tokens[index + 1 : end]
        inside = inside[1:-1] if inside[0] == "{" else inside
        plain = inside and all(t.type in ("NAME", "FUNCTION", "NUMBER", "COMMA") for t in inside)
        if tokens[index].type == "POWER":
            return ("".join(inside), end) if plain and "," in inside else None
        if [t.type for t in inside] == ["NAME", "SIGN", "NUMBER"] and inside[0] in self.indices:
            return f"{{{''.join(inside)}}}", end
        if not plain:
            raise fault(
                f"the subscript of {name} must be a name, a number, or a sum's index plus a number",
                self.text,
                tokens[index],
            )
        return "".join(inside), end

    def _classify(self, token: Token, name: str, following: list[Token]) -> Token:
        typed = self.text[token.start_pos : token.end_pos]
        if name == "gamma" and typed != "gamma" and not self.is_symbol(name):
            if self.text[token.end_pos :].startswith("(") and "gamma" not in bare_letters(self.text):
                problem = f"'{typed}(' is ambiguous: write Gamma(...), or EulerGamma*(...)"
                raise fault(problem, self.text, token)
            return like(token, "NAME", "EulerGamma")
        is_raised = name == "zeta" and following[:1] == ["^"]
        at = unit_end(following, 1) if is_raised else 0
        called = following[at : at + 1] in (["("], ["["], ["{"])
        is_spelt_out = name in ("zeta", "psi", "Gamma") or typed == "gamma"
        if is_spelt_out and self.is_symbol(name) and self.text[token.end_pos :].startswith("("):
            problem = f"{name} is declared a symbol, so '{typed}(' is ambiguous: write {name}*(...)"
            raise fault(problem, self.text, token)
        # Letters such as beta and O name functions only in front of a bracket.
        letter = is_letter(name) and not name.startswith(("psi", "Gamma", "gamma"))
        letter |= len(name) == 2 and name.islower() and name not in ("ln", "ph")
        if (
            name == "zeta"
            and not self.is_symbol(name)
            and self.text[token.end_pos :].startswith("(")
            and name in bare_letters(self.text)
        ):
            raise fault(
                "zeta is both a function and a symbol here: write zeta*(...), or rename it", self.text, token
            )
        called &= (
            name != "beta"
            or "," in following[: unit_end(following, 0)]
            or name not in bare_letters(self.text)
        )
        builtin = name in CALLS and (called or not letter) and not self.is_symbol(name)
        return like(token, "FUNCTION" if builtin or self.is_defined(name) else "NAME", name)


def _subscripts_first(tokens: list[Token]) -> list[Token]:
    """Turn ``x^2_3`` into ``x_3^2``."""
    tokens = list(tokens)
    for index, (base, mark) in enumerate(pairwise(tuple(tokens)), start=1):
        if base.type in ("NAME", "OPERATOR") and mark.type == "POWER":
            middle = unit_end(tokens, index + 1)
            # In 2^D_1 the subscript belongs to the exponent.
            if tokens[middle : middle + 1] == ["_"] and (
                base.type == "OPERATOR" or tokens[index + 1].type != "NAME"
            ):
                end = unit_end(tokens, middle + 1)
                tokens[index:end] = tokens[middle:end] + tokens[index:middle]
    return tokens


def _is_also_plain(name: str, text: str) -> bool:
    return any(token.type == "WORD" and spelt(token) == name for token in tokenize(text))
