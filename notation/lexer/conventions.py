"""Letters that reference works use for functions, such as B_n and J_nu(x), as the DLMF reads them."""

import re
from typing import NamedTuple

from lark import Token

from .cursor import Cursor, Scripts, Tokens, gap
from .namer import Namer
from .names import bare_letters, canonical, is_letter
from .tokens import fault, split


class Convention(NamedTuple):
    """The name of the function that takes the subscripts and then the arguments, and its description."""

    function: str
    reading: str


# By the letter, the number of subscripts and the number of arguments.
_LETTERS = {
    ("B", 1, 0): Convention("bernoulli", "B_n is the Bernoulli number, with B_1 = -1/2"),
    ("B", 1, 1): Convention("bernoulli", "B_n(x) is the Bernoulli polynomial"),
    ("B", 0, 2): Convention("beta", "B(a, b) is the beta function"),
    ("B", 1, 2): Convention("incomplete_beta", "B_x(a, b) is the incomplete beta function"),
    ("I", 1, 2): Convention("regularized_beta", "I_x(a, b) is the regularized incomplete beta function"),
    ("H", 1, 0): Convention("harmonic", "H_n is the harmonic number"),
    ("H", 2, 0): Convention("harmonic", "H_{n,s} is the harmonic number of order s"),
    ("H", 1, 1): Convention("hermite", "H_n(x) is the physicists' Hermite polynomial; He_n(x) is the other"),
    ("E", 1, 0): Convention("euler", "E_n is the Euler number, with E_2 = -1"),
    ("E", 1, 1): Convention("expint", "E_p(x) is the exponential integral"),
    ("J", 1, 1): Convention("besselj", "J_nu(x) is the Bessel function of the first kind"),
    ("Y", 1, 1): Convention("bessely", "Y_nu(x) is the Bessel function of the second kind"),
    ("I", 1, 1): Convention("besseli", "I_nu(x) is the modified Bessel function of the first kind"),
    ("K", 1, 1): Convention("besselk", "K_nu(x) is the modified Bessel function of the second kind"),
    ("T", 1, 1): Convention("chebyshevt", "T_n(x) is the Chebyshev polynomial of the first kind"),
    ("U", 1, 1): Convention("chebyshevu", "U_n(x) is the Chebyshev polynomial of the second kind"),
    ("P", 1, 1): Convention("legendre", "P_n(x) is the Legendre polynomial"),
    ("L", 1, 1): Convention("laguerre", "L_n(x) is the Laguerre polynomial"),
    ("G", 0, 1): Convention("barnesg", "G(z) is the Barnes G-function"),
    ("s", 0, 2): Convention("stirling1", "s(n, k) is the signed Stirling number of the first kind"),
    ("S", 0, 2): Convention("stirling2", "S(n, k) is the Stirling number of the second kind"),
    ("M", 0, 3): Convention("hyp1f1", "M(a, b, z) is Kummer's function"),
    ("U", 0, 3): Convention("hyperu", "U(a, b, z) is Tricomi's function"),
    ("Phi", 0, 1): Convention("normcdf", "Phi(x) is the standard normal distribution function"),
    ("phi", 0, 1): Convention("normpdf", "phi(x) is the standard normal density"),
    ("Phi", 0, 3): Convention("lerchphi", "Phi(z, s, a) is Lerch's transcendent"),
    ("Gamma", 0, 2): Convention("uppergamma", "Gamma(a, x) is the upper incomplete gamma function"),
    ("gamma", 0, 2): Convention("lowergamma", "gamma(a, x) is the lower incomplete gamma function"),
    ("delta", 2, 0): Convention("KroneckerDelta", "delta_{j,k} is Kronecker's delta"),
    ("Gamma", 1, 1): Convention("multigamma", "Gamma_p(a) is the multivariate gamma function"),
    ("gamma", 1, 0): Convention("stieltjes", "gamma_n is the Stieltjes constant"),
    ("gamma", 1, 1): Convention("stieltjes", "gamma_n(a) is the generalized Stieltjes constant"),
    ("W", 0, 1): Convention("LambertW", "W(x) is the principal branch of Lambert's function"),
    ("psi", 1, 1): Convention("polygamma", ""),
    ("He", 1, 1): Convention("He", ""),
    ("Li", 1, 1): Convention("polylog", ""),
}
_EULER_POLYNOMIAL = Convention("euler", "E_n(x) is the Euler polynomial")
_WITH_ORDER = {"harmonic": "harmonic", "laguerre": "assoc_laguerre"}
_HEADS = {letter for letter, *_ in _LETTERS}
_WITH_SUMS = re.compile(r"binom|choose|B_|\\sum_\{?([a-z]).*E_\{?\s*\d*\s*\1.*!")
_WITH_INTEGRALS = re.compile(r"e\}*\^|exp|int|∫|Gamma|Ei|erf|ln|log|sim|~|[Oo](\\!)?(\\left)?\(")
_SET_PARTITIONS = re.compile(
    r"\\\{\s*\{?[^{}]*\\atop|\\brace|genfrac\s*\{?\\\{|\bS(\\!)?(\\left)?\(|stirling2"
)


class Use(NamedTuple):
    """A letter that stands for a function, with all its arguments and its superscript."""

    convention: Convention
    arguments: list[Tokens]
    above: Tokens


def use_at(cursor: Cursor, namer: Namer, in_claim: bool) -> Use | None:
    """Pass the function that the next name stands for by convention, if it does.

    Outside a claim a name such as B_2 is left a symbol, as the product prints it.
    """
    ahead = Cursor(cursor.tokens, cursor.at)
    letter, text = ahead.take(), namer.text
    typed = text[letter.start_pos : letter.end_pos]  # \varphi(n) is as often Euler's totient
    if letter not in _HEADS or typed in ("gamma", r"\varphi") or namer.is_defined(letter):
        return None
    scripts = ahead.scripts()
    inside = scripts.below[1:-1] if letter == "delta" and scripts.below[:1] == ["("] else scripts.below
    below = split(inside, "COMMA", None)[0] if inside else []
    if below and not _is_index(letter, scripts, namer):
        return None
    end = ahead.at
    is_tight = ahead.peek() == "(" and r"\!" in gap(text, ahead.tokens[end - 1], ahead.peek())
    arguments = split(ahead.unit()[1:-1], "COMMA", None)[0] if ahead.peek() == "(" else []
    if len(arguments) == 1 and not is_tight and _is_factor(letter, scripts, arguments[0], ahead, namer):
        arguments, ahead.at = [], end
    convention = _LETTERS.get((letter, len(below), len(arguments)))
    if convention is None or (len(arguments) == 1 and not below and namer.is_symbol(letter)):
        return None
    if not arguments and not _is_number(letter, scripts, namer, in_claim):
        return None
    if convention.function == "expint":
        convention = _exponential_or_euler(letter, scripts, text)
    is_last = convention.function.endswith(("_beta", "multigamma"))
    cursor.at = ahead.at
    use = Use(convention, [*arguments, *below] if is_last else [*below, *arguments], scripts.above)
    return _with_superscript(use, letter, not arguments, text) if use.above else use


def _with_superscript(use: Use, letter: Token, is_number: bool, text: str) -> Use:
    """A superscript is a power or a derivative, but for H_n^{(s)}, L_n^{(a)}(x) and U^*."""
    (function, reading), (first, *rest), above = use
    is_primed = re.search("['′″‴]|prime", text[above[0].start_pos : above[0].end_pos]) is not None
    if above == ["*"] and function == "hyperu":
        return Use(Convention("scaled_hyperu", "U*(a, b, z) is z^a U(a, b, z)"), use.arguments, [])
    if above[0] == "(" and not is_primed and function in _WITH_ORDER:
        return Use(Convention(_WITH_ORDER[function], reading), [first, above[1:-1], *rest], [])
    # P_n^m is an associated Legendre function.
    if (is_number and above[0] == "(") or (letter in ("P", "L") and not is_primed):
        raise fault(
            f"this superscript on {letter} has no one meaning: write a power after the bracket", text, letter
        )
    return use


def _is_index(letter: Token, scripts: Scripts, namer: Namer) -> bool:
    """Whether the subscript is a value, and no part of a name that the user has declared or made up."""
    name = canonical(f"{letter}_{''.join(scripts.below)}")
    words = [token for token in scripts.below if token.type == "NAME"]
    is_word = len(words) == len(scripts.below) > 2 or any(
        not (is_letter(word) or namer.is_known(word)) for word in words
    )
    is_family = namer.is_symbol(letter) and scripts.below[0] in namer.indices
    return not (is_word or is_family or namer.is_symbol(name) or namer.is_defined(name))


def _is_factor(letter: Token, scripts: Scripts, argument: Tokens, after: Cursor, namer: Namer) -> bool:
    """Whether the bracket in ``B_{2n} (2n)!`` or ``K_1 (1 + x)`` is a factor, and no argument."""
    if after.peek().type in ("BANG", "UNDER"):
        return True
    if (letter, 1, 0) not in _LETTERS or not scripts.below:
        return len(argument) > 1 and is_letter(letter) and letter in bare_letters(namer.text) - {"psi"}
    is_shared = any(token.type == "NAME" and token in scripts.below for token in argument)
    if after.peek().type == "POWER" and (is_shared or "pi" in argument or argument == ["-", "1"]):
        return True
    if is_shared and letter == "H":
        return True
    if is_shared or (after.peek().type == "POWER" and len(argument) > 1):
        problem = rf"this may be a polynomial or a product: put \! or * between {letter}_n and its bracket"
        raise fault(problem, namer.text, letter, argument[-1])
    return False


def _is_number(letter: Token, scripts: Scripts, namer: Namer, in_claim: bool) -> bool:
    """Whether a subscripted letter with no argument is the number of that name, and no symbol."""
    below = scripts.below
    if re.search(rf"{letter}_\{{?[ij](?![\w+-])", namer.text):  # a family
        return False
    if letter == "B" and _SET_PARTITIONS.search(namer.text):
        problem = "beside Stirling numbers B_n may be Bell's or Bernoulli's: write bell(n) or bernoulli(n)"
        raise fault(problem, namer.text, letter)
    if letter == "gamma":  # or a skewness
        return in_claim and re.search(r"zeta|ζ|\\lim|gamma_\{?0", namer.text) is not None
    if letter == "E":  # far more often an energy or an error
        return in_claim and (len(below) > 1 or re.search(r"(?<!\\)!|binom|choose", namer.text) is not None)
    return in_claim or any(token.type == "NAME" and namer.is_symbol(token) for token in below)


def _exponential_or_euler(letter: Token, scripts: Scripts, text: str) -> Convention:
    """The DLMF has two functions E_n(x). The rest of the text tells which is meant."""
    if _WITH_SUMS.search(text):
        return _EULER_POLYNOMIAL
    if _WITH_INTEGRALS.search(text) or "=" not in text:
        return _LETTERS["E", 1, 1]
    problem = (
        "E_n(x) may be the exponential integral or Euler's polynomial: write expint(n, x) or euler(n, x)"
    )
    raise fault(problem, text, letter, scripts.below[-1])
