"""Random variables: their laws, and how a domain declares one."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from lark import Token
from sympy import Abs, Expr, Mul, S, Symbol, sympify
from sympy.core.symbol import Str

from .errors import FormulaError
from .lexer.names import canonical
from .lexer.tokens import fault, split
from .vocabulary import CALLS

Requirement = tuple[Any, str, Any]


class RandomVariable(Expr):
    """A named variable, with the parameters of its law. Variables of different names are independent.

    An expression that holds one needs no domain, and its free symbols are those of the parameters.
    """

    is_commutative, is_real, is_number = True, True, False  # pyright: ignore
    is_lattice: ClassVar[bool] = False
    size_count: ClassVar[int] = 1
    signature: ClassVar[str]

    def __new__(cls, name: str | Str, *parameters: Any) -> Any:
        return super().__new__(cls, Str(str(name)), *(sympify(p, strict=True) for p in parameters))

    @property
    def name(self) -> str:
        return str(self.args[0])

    @property
    def parameters(self) -> Any:
        return self.args[1:]

    @property
    def requirements(self) -> list[Requirement]:
        """What makes it a law that is not a constant."""
        return [(parameter, ">", S.Zero) for parameter in self.parameters]

    @property
    def sizes(self) -> Any:
        """The parameters that make it concentrate as they grow."""
        return self.parameters[: self.size_count]

    @property
    def vocabulary(self) -> list[str]:
        """The names that it brings to a claim: its own, its mean's, and those in its law."""
        return [self.name, f"{self.name}bar", *sorted(map(str, self.free_symbols))]

    def declaration(self, text: Callable[[Any], str] = str) -> str:
        return f"{self.name} ~ {type(self).__name__}({', '.join(map(text, self.parameters))})"

    def _sympystr(self, printer: Any) -> str:
        return printer._print(Symbol(self.name))

    _latex = _sympystr


class Binomial(RandomVariable):
    signature, is_lattice = "N, p", True

    @property
    def requirements(self) -> list[Requirement]:
        count, p = self.parameters
        return [(count, ">=", S.One), (p, ">", S.Zero), (p, "<", S.One)]


class Poisson(RandomVariable):
    signature, is_lattice = "m", True


class Gamma(RandomVariable):
    signature = "shape, scale"


class Beta(RandomVariable):
    signature, size_count = "a, b", 2


class Normal(RandomVariable):
    signature, size_count = "mean, sd", 0

    @property
    def requirements(self) -> list[Requirement]:
        return [(self.parameters[1], ">", S.Zero)]


class Cumulants(RandomVariable):
    """Any law with light tails and these first cumulants."""

    signature, size_count = "k1, k2, ...", 0

    def cumulant(self, r: int) -> Expr:
        """Further ones are k3, ... after k1, k2; else kappa3, ... for X, and kappa3_Y, ... for another Y."""
        given = self.parameters
        if r <= len(given):
            return given[r - 1]
        stem = str(given[-1]).rstrip("0123456789")
        if given[-1].is_Symbol and given[-1].name == f"{stem}{len(given)}":
            return Symbol(f"{stem}{r}")
        return Symbol(f"kappa{r}" if self.name == "X" else f"kappa{r}_{self.name}")

    @property
    def vocabulary(self) -> list[str]:
        return [*super().vocabulary, *(str(self.cumulant(r + 1)) for r in range(len(self.parameters), 24))]

    @property
    def requirements(self) -> list[Requirement]:
        k2, k3, k4 = map(self.cumulant, (2, 3, 4))
        pearson: Any = k4 * k2 + 2 * k2**3 - k3**2  # pyright: ignore
        return [(k2, ">", S.Zero), *([(pearson, ">=", S.Zero)] if pearson.is_number else [])]


def _by_variance(name: str, mean: Expr, variance: Any) -> RandomVariable:
    """N(mu, s) has two readings, unless s is 1 or holds a square."""
    powers = [factor.as_base_exp() for factor in Mul.make_args(variance)]
    if variance != 1 and not any(exponent == 2 for _, exponent in powers):
        raise ValueError("the second parameter of N may be the variance or not: write Normal(mean, sd)")
    return Normal(name, mean, Mul(*((Abs(b) if b.is_number else b) ** (e / 2) for b, e in powers)))


# By spellings in lower case: the parameters, and what builds the variable.
_ROWS: dict[str, tuple[str, Callable[..., RandomVariable]]] = {
    "binomial bin binom": (Binomial.signature, Binomial),
    "bernoulli bern ber": ("p", lambda name, p: Binomial(name, 1, p)),
    "poisson poi pois po": (Poisson.signature, Poisson),
    "gamma γ": (Gamma.signature, Gamma),
    "chisquared chisquare chisq chi2 χ2": ("k", lambda name, k: Gamma(name, k / 2, 2)),
    "beta": (Beta.signature, Beta),
    "normal gaussian": (Normal.signature, Normal),
    "n": ("mean, sd^2", _by_variance),
    "cumulants": (Cumulants.signature, Cumulants),
}
_LAWS = {spelling: row for spellings, row in _ROWS.items() for spelling in spellings.split()}
_OFFERED = (
    "Binomial(N, p), Poisson(m), Gamma(shape, scale), ChiSquared(k), Beta(a, b), Normal(mean, sd) "
    "and Cumulants(k1, k2, ...)"
)


def without_markup(token: str) -> str:
    r"""A token without its LaTeX markup: ``\mathrm{Var}`` is ``Var``."""
    return token.replace("{", " ").replace("}", " ").replace("\\", " ").rstrip().rpartition(" ")[2]


def declared(
    text: str, tokens: Sequence[Token], read: Callable[[list[Token]], Any]
) -> tuple[Any, Callable[[Any], RandomVariable]] | None:
    """For the tokens of ``X ~ Law(...)``: X, and what gives a symbol that law. `read` reads tokens."""
    if (at := _tilde(text, tokens)) is None:
        return None
    rest = [token for token in tokens[at:] if token != "~"]
    if not rest:
        raise fault(f"a law is missing; the laws are {_OFFERED}", text, tokens[-1])
    # The name of a law may run over several tokens, as in chi^{2}, and ends at a bracket or a subscript.
    end = next((i for i, token in enumerate(rest) if token in ("(", "[", "_")), len(rest))
    spelling = "".join(without_markup(token) for token in rest[:end] if token.type != "POWER").lower()
    inside = rest[end + 1 :] if rest[end : end + 1] == ["_"] else rest[end + 1 : -1]
    if spelling == "chi" and (power := split(inside, "POWER", None)[0])[1:] in ([["2"]], [["{", "2", "}"]]):
        spelling, inside = "chi2", power[0]
    if spelling not in _LAWS:
        raise fault(f"unknown law; the laws are {_OFFERED}", text, rest[0], rest[-1])
    signature, build = _LAWS[spelling]
    parts = split(inside, "COMMA", None)[0]
    if is_open := signature.endswith("..."):
        parts = parts[:-1] if [token.type for token in parts[-1]] == ["DOTS"] else parts
    if not parts or not all(parts) or not (is_open or len(parts) == signature.count(",") + 1):
        raise fault(f"this law takes the parameters ({signature})", text, rest[0], rest[-1])
    parameters = list(map(read, parts))

    def variable(symbol: Any) -> RandomVariable:
        try:
            return _checked(build, symbol, parameters)
        except ValueError as error:
            raise FormulaError(str(error), text, tokens[0].start_pos or 0, tokens[-1].end_pos) from None

    return read(list(tokens[:at])), variable


def named_parameters(text: str, tokens: Sequence[Token]) -> set[str]:
    """The names of functions that a law makes symbols, as ``X ~ Cumulants(0, 1, gamma)`` does."""
    if _tilde(text, tokens) is None:
        return set()
    inside = zip(tokens, tokens[1:], tokens[2:], strict=False)
    return {canonical(t) for before, t, after in inside if before in "(," and after in ",)"} & CALLS.keys()


def _tilde(text: str, tokens: Sequence[Token]) -> int | None:
    """The index of the token after the variable's name, if a tilde follows it. LaTeX's is no token."""
    for at, token in enumerate(tokens[1:], 1):
        if token == "~" or (
            "~" in text[tokens[at - 1].end_pos : token.start_pos]
            and without_markup(token).lower() in {*_LAWS, "chi"}
        ):
            return at
        if token.type == "RELATION":
            break
    return None


def _checked(build: Callable[..., RandomVariable], symbol: Any, parameters: list[Any]) -> RandomVariable:
    if not symbol.is_Symbol:
        raise ValueError(f"a law belongs to a name such as X, and not to {symbol}")
    variable = build(symbol.name, *parameters)
    for left, relation, right in variable.requirements:
        gap = right - left if relation == "<" else left - right
        if gap.is_number and not (gap.is_nonnegative if relation == ">=" else gap.is_positive):
            raise ValueError(f"this is no law, or a constant: it needs {left} {relation} {right}")
    if isinstance(variable, Binomial) and parameters[0].is_integer is False and len(parameters) > 1:
        raise ValueError(f"the number of trials must be whole; got {parameters[0]}")
    return variable
