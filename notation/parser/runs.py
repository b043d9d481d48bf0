"""Which products without a sign have one reading, and which have two."""

from typing import Any

from lark import Token, Tree

from ..errors import FormulaError
from ..lexer.tokens import fault

Node = Tree[Token]

_PERIODIC = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")


def leaves(node: Node | Token) -> list[Token]:
    """The tokens under `node`, in the order of the text."""
    found = [node] if isinstance(node, Token) else node.scan_values(lambda leaf: leaf is not None)
    return sorted(found, key=lambda token: token.start_pos or 0)


def refusal(problem: str, text: str, *nodes: Node | Token) -> FormulaError:
    """An error that points from the first of `nodes` to the last."""
    return fault(problem, text, leaves(nodes[0])[0], leaves(nodes[-1])[-1])


def factors(node: Node) -> list:
    """The factors that stand side by side in `node`, after any signs."""
    while node.data == "sign":
        node = node.children[1]  # pyright: ignore[reportAssignmentType]
    return node.children if node.data == "run" else [node]


def is_bare(node: Node) -> bool:
    """Whether `node` is a function with no bracket after it, as in ``ln x``."""
    return node.data == "call" and node.children[-1] is None


def base(node: Node) -> Any:
    """`node` without its exponent."""
    return node.children[0] if node.data == "power" else node


def check_product(parts: list, text: str) -> None:
    """Refuse ``a/2b`` and ``ln x/2``. `parts` alternate between operands and the signs * and /."""
    for left, sign, right in zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True):
        below = factors(right)
        is_product = len(below) > 1 and not all(map(is_bare, below[:-1]))
        if sign.type == "OVER" and is_product and not is_coefficient(left, right, text):
            problem = "a product after '/' is ambiguous: write a/(b*c), or (a/b)*c"
            raise refusal(problem, text, sign, right)
        before = factors(left)
        if len(before) > 1 and is_bare(before[-2]) and not _is_delimited(before[-1], before[-2]):
            problem = f"it is unclear where the argument of {before[-2].children[0]} ends: put it in brackets"
            raise refusal(problem, text, before[-2], right)


def is_coefficient(left: Node, right: Node, text: str) -> bool:
    """As in ``(v+1)/2 ln(x)`` and ``1/(2 pi) exp(x)``: such a writer would bracket a longer denominator."""
    if right.data != "run":
        return False
    divisor, following, *_ = factors(right)
    is_function = base(following).data in ("call", "operator") or leaves(following)[:2] in (
        ["e", "^"],
        ["e", "**"],
    )
    is_bracketed = (
        factors(left)[-1].data == "group"
        if divisor.data == "number"
        else divisor.data == "group" and is_function
    )
    return is_bracketed and text[leaves(divisor)[-1].end_pos : leaves(following)[0].start_pos].isspace()


def _is_delimited(argument: Node, function: Node) -> bool:
    return argument.data in ("absolute", "call") or function.children[0] == "sqrt"


def missing_argument(name: object) -> str:
    """The message for a function that stands alone."""
    return f"{name} is a function: write {name}(...)" + ", or EulerGamma for the constant" * (name == "gamma")


def argument_length(function: Node, rest: list[Node], text: str) -> int:
    """How many of the factors in `rest` a function without brackets takes."""
    name = function.children[0]
    if not rest:
        raise refusal(missing_argument(name), text, function)
    if is_bare(rest[0]):
        return 1 + argument_length(rest[0], rest[1:], text)

    def is_spaced() -> bool:
        return bool(text[leaves(rest[0])[-1].end_pos : leaves(rest[1])[0].start_pos].strip("()"))

    # By custom ln 2π is ln(2π), and ln x ln y is a product.
    length = 2 if name != "sqrt" and [node.data for node in rest[:2]] == ["number", "name"] else 1
    # And sin 2πnx is sin(2πnx), if no letter but the last could be a factor outside; so too is sin ax.
    while (
        name in _PERIODIC
        and rest[length:]
        and rest[length].data == "name"
        and (_is_multiple(rest[length - 1]) or (length == 1 and rest[0].data == "name" and not is_spaced()))
    ):
        length += 1
    ended = len(rest) == length or base(rest[length]).data in ("call", "operator")
    # A space ends a radical before a bracket, as in √x (1 + 1/x).
    ended = ended or (name == "sqrt" and rest[1].data == "group" and is_spaced())
    if not ended and rest[0].data not in ("absolute", "call"):
        problem = f"it is unclear where the argument of {name} ends: put it in brackets"
        raise refusal(problem, text, function, rest[length])
    return length


def _is_multiple(node: Node) -> bool:
    return node.data == "name" and node.children[0] in ("pi", "k", "m", "n", "nu", "omega")


def check_neighbours(left: Node, right: Node, text: str) -> None:
    """Refuse ``1 000``, the mixed number ``2½``, and an equation's number after a formula."""
    inside = [token for token in leaves(right) if token.type not in ("OPEN", "CLOSE", "FRACTION")]
    numeric = all(token.type == "NUMBER" for token in inside)
    if left.data == "number" and base(right).data == "number":
        raise refusal("two numbers stand side by side: put * between them, or join them", text, left, right)
    if left.data == "power" and right.data == "name" and _may_continue_exponent(left, right):
        raise refusal("it is unclear where this exponent ends: put it in brackets", text, left, right)
    if left.data == "number" and right.data == "fraction" and numeric:
        raise refusal("a number before a fraction is ambiguous: put + or * between them", text, left, right)
    if right.data == "group" and numeric and right.children[0] == "(":
        start, end = leaves(right)[0].start_pos or 0, leaves(right)[-1].end_pos
        if text[start - 1].isspace() and not text[end:].strip(" $.,\n"):
            raise refusal("this may be the equation's number: remove it, or put * before it", text, right)


def _may_continue_exponent(power: Node, name: Node) -> bool:
    """As in ``e^2x`` and ``2^2n``, but not in ``x^2y``."""
    first, *_, last = leaves(power)
    is_constant = len(leaves(power.children[0])) == 1 and (first == "e" or first.type == "NUMBER")
    return is_constant and last.type == "NUMBER" and last.end_pos == leaves(name)[0].start_pos
