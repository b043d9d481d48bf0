"""Splitting a text into its statements, and each into a claim, its conditions and its definitions."""

import re
from dataclasses import dataclass, field

from lark import Token

from ...notation import Passage, canonical
from ...notation.lexer.calculus import tendency
from ...notation.lexer.cursor import Cursor, Tokens, gap, outermost, rows, unbraced
from ...notation.lexer.names import is_letter
from ...notation.lexer.tokens import fault, like, split
from ...notation.parser.conditions import is_condition
from ...notation.parser.sets import word
from ...notation.vocabulary import CALLS

_LINE = r"\\\\|\n|\$\s*\$|\\[\])]\s*\\[\[(]|\\end\{"
_HARD_LINE = r"\\\\|\$\s*\$|\\[\])]\s*\\[\[(]|\\end\{"
_COLUMN = r"\\q?quad|&|\\hspace|\$"
_WIDE = r"\\[;: ]|~|[ \t]{3}"
_JOINTS = ("SIGN", "TIMES", "OVER", "RELATION", "KEYWORD", "POWER", "UNDER", "DOTS")
_MEASURES = ("abs", "sqrt", "Re", "Im", "re", "im", "arg", "ph", "pi", "oo", "infty", "min", "max")


@dataclass
class Statement:
    """One claim, with what follows it or comes before its "implies"."""

    claim: Passage
    conditions: Tokens = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)
    variable: str | None = None
    point: Tokens = field(default_factory=list)


def statements(passage: Passage) -> list[Statement]:
    """The statements of a text. Conditions that close the last one also hold for those with none."""
    found = [statement for line in _lines(passage) for statement in _of_line(line, passage.text)]
    last = found[-1]
    for statement in found[:-1]:
        if not statement.conditions and {*statement.claim.tokens} & {
            t for t in last.conditions if t.type == "WORD"
        }:
            statement.conditions = last.conditions
        statement.definitions = last.definitions | statement.definitions
        statement.variable = statement.variable or last.variable
        statement.point = statement.point or last.point
    return found


def _relates(tokens: Tokens) -> bool:
    return any(token.type == "RELATION" for token in outermost(tokens))


def _lines(passage: Passage) -> list[Tokens]:
    """The lines, each joined to the one that it continues."""
    text, (first, *rest) = passage.text, rows(passage.tokens, passage.text, _LINE)
    lines = [first]
    for line in rest:
        before = lines[-1]
        layout = gap(text, before[-1], line[0])
        is_hard = re.search(_HARD_LINE, layout) is not None
        is_own = _relates(before) and _relates(line) and before[-1].type not in _JOINTS
        if is_own and line[0].type == "SIGN" and is_hard and "&" not in layout:
            if len(rows(line, text, "&")) < 2:
                raise fault(
                    "this line may be new, or go on from the last: put & before its relation, or its sign",
                    text,
                    line[0],
                )
            lines.append(line)
        elif is_own and line[0].type not in _JOINTS:
            if _is_bound(line) and before[-1] == ",":
                before += line
            elif _is_bound(line) or not (is_hard or "\\" not in text or before[-1] in ",;"):
                raise fault(r"put \\ before a new formula, or 'for' before a condition", text, line[0])
            else:
                lines.append(line)
        elif is_hard and before[-1].type not in (*_JOINTS, "COMMA") and line[0].type not in _JOINTS:
            raise fault(r"this line has no sign before it: begin it with +, - or \times", text, line[0])
        else:
            before += line
    return [line[: len(line) - (line[-1:] in ([","], ["."], [";"]))] for line in lines]


def _is_bound(tokens: Tokens) -> bool:
    """Whether this is as plain as ``x > 0``."""
    words = [token for token in tokens if token.type == "WORD"]
    return (
        len(words) == 1
        and is_letter(canonical(words[0]))
        and [words[0]] in split(tokens, "RELATION", None)[0]
    )


def _of_line(tokens: Tokens, text: str) -> list[Statement]:
    for keyword in split(tokens, "KEYWORD", "iff")[1]:
        raise fault("an equivalence is two claims: write each with 'implies'", text, keyword)
    *premises, tokens = split(tokens, "KEYWORD", "implies")[0]
    if len(premises) > 1:
        raise fault("write one 'implies' at a time", text, premises[1][0] if premises[1] else premises[0][0])
    if not premises and tokens[:1] == ["for"] and tokens[0].type == "KEYWORD":
        *premises, tokens = split(tokens, "COMMA", None)[0]
    found: list[Statement] = []
    conditions, mode = [token for part in premises if part for token in (*part, _comma(part[-1]))], ""
    shared = Statement(Passage(text, []), conditions)
    for joint, clause in _clauses(tokens, text):
        clause = unbraced(clause, "(") if is_condition(clause) or "to" in clause else clause
        mode = joint if joint in ("for", "where", "as") else mode
        if not found:
            _check_no_condition_follows(clause, text)
        if not found or (joint == "and" and not mode and _relates(clause)):
            if len(clause) < len(tokens) and len(_clauses(clause, text)) > 1:  # it stood in brackets
                found += _of_line(clause, text)
            else:
                found.append(Statement(Passage(text, _with_factorials(clause, text))))
        elif joint == "or" and not mode:
            raise fault("a claim cannot offer alternatives: state each with its condition", text, clause[0])
        elif len(named := [t for t in clause if word(t) not in ("large", "sufficiently")]) == 1 < len(clause):
            shared.variable = canonical(named[0])
        elif split(clause, "ARROW", None)[1]:
            shared.variable, shared.point, side = _tendency(clause, text)
            conditions += side
        elif mode == "where" and (definition := _definition(clause, text)):
            shared.definitions |= definition
        elif mode or joint == "(" or _reads_as_condition(clause):
            mode = mode or "for"
            if joint in ("and", "or") and conditions:
                conditions[-1] = like(clause[0], "KEYWORD", joint)
            conditions += [*clause, _comma(clause[-1])]
        elif "&" in joint and _relates(clause):
            found.append(Statement(Passage(text, _with_factorials(clause, text))))
        else:
            problem = r"this may be a condition or a further claim: put 'for' or 'and' before it"
            raise fault(problem, text, clause[0], clause[-1])
    for statement in found:
        statement.conditions = [*conditions, *statement.conditions]
        statement.definitions |= shared.definitions
        statement.variable = statement.variable or shared.variable
        statement.point = statement.point or shared.point
    return found


def _comma(place: Token) -> Token:
    return like(place, "COMMA", ",")


def _clauses(tokens: Tokens, text: str) -> list[tuple[str, Tokens]]:
    """The claim and each clause after it, with the keyword, comma, bracket or wide space that begins it."""
    cursor, found = Cursor(tokens), [("", [])]
    while cursor:
        clause = found[-1][1]
        rest = tokens[cursor.at :]
        unit = cursor.unit()
        token, layout = unit[0], gap(text, clause[-1], unit[0]) if clause else ""
        is_free = bool(clause) and clause[-1].type not in _JOINTS and token.type not in _JOINTS[2:]
        if token.type == "KEYWORD":
            found.append((token.value, []))
        elif token.type == "COMMA" and not clause:
            continue
        elif token.type == "COMMA" and (found[1:] or (_states(rest[1:]) and not _is_decimal(token, text))):
            found.append(("&" if "&" in gap(text, token, cursor.peek()) else ",", []))
        elif is_free and token == "(" and _states(unit[1:-1]) and not _is_argument(clause[-1], layout):
            found.append(("(", unit))
        elif is_free and _begins_clause(clause, rest, layout):
            found.append(("&" if "&" in layout else " ", unit))
        else:
            clause += unit
    return [found[0], *((joint, clause) for joint, clause in found[1:] if clause)]


def _states(tokens: Tokens) -> bool:
    return is_condition(tokens) or any(token.type == "ARROW" for token in outermost(unbraced(tokens, "(")))


def _is_decimal(comma: Token, text: str) -> bool:
    return re.fullmatch(r"\d,\d", text[(comma.start_pos or 1) - 1 : (comma.end_pos or 0) + 1]) is not None


def _is_argument(before: Token, layout: str) -> bool:
    """As in P(X <= x)."""
    return before.type in ("WORD", "STYLED") and not re.sub(r"\\left|\\!|\\[bB]igg?l?", "", layout)


def _begins_clause(clause: Tokens, rest: Tokens, layout: str) -> bool:
    """Whether a wide space parts two relations, and does not merely indent a term."""
    is_wide = re.search(_WIDE, layout) and rest[0].type != "SIGN" and "\n" not in layout and _relates(clause)
    if not (is_wide or re.search(_COLUMN, layout)):
        return False
    stretch = split(rest, "KEYWORD", None)[0][0]
    is_indent = rest[0].type == "SIGN" and re.search(_LINE, layout) is not None
    return _states(stretch) and not is_indent and (rest[0].type != "SIGN" or _relates(clause))


def _reads_as_condition(tokens: Tokens) -> bool:
    """Whether a clause with no keyword before it bounds symbols, and so is no claim of its own."""
    sides, relations = split(tokens, "RELATION", None)
    if not relations or relations[-1] in ("in", "notin", "!=") or not _relates(tokens):
        return True
    names = [
        {canonical(word(t)) for t in side if t.type in ("WORD", "STYLED")} - {*_MEASURES} for side in sides
    ]
    if len({name for side in names for name in side}) < sum(map(len, names)) and "\\sum" not in tokens:
        return False
    is_plain = all(
        is_letter(name) and name not in ("psi", "Gamma", "zeta") for side in names for name in side
    )
    has_subject = any(len(side) == 1 and side[0].type == "WORD" for side in sides)
    is_total = tokens[0].type == "OPERATOR" and not names[-1]
    return has_subject or is_total or relations == ["~"] or (is_plain and any(names) and "=" not in relations)


def _tendency(tokens: Tokens, text: str) -> tuple[str, Tokens, Tokens]:
    """The variable and the point of ``x -> a``, and the condition that ``a^+`` puts on it."""
    variable, point, side = tendency(tokens, text, tokens[0])
    condition = [*variable, like(tokens[0], "RELATION", ">" if side > 0 else "<"), *point, _comma(tokens[0])]
    return (
        canonical("".join(token for token in variable if token not in ("{", "}"))),
        point,
        condition * abs(side),
    )


def _definition(tokens: Tokens, text: str) -> dict[str, str]:
    """``R = |z|`` or ``F(z) = z^2``, if that is what the tokens say."""
    sides, relations = split(tokens, "RELATION", None)
    if relations != ["="] or not all(sides):
        return {}
    head, body = "".join(word(t) for t in sides[0] if t not in ("{", "}")), sides[1]
    if not (match := re.fullmatch(r"\\?[^\W\d_]+\d*(?:_(\w+))?(\([\w\\,]+\))?", head)):
        return {}
    if match[1] in body and not match[1].isdigit():
        raise fault(f"define this as a function of {match[1]}, with brackets", text, tokens[0], tokens[-1])
    # The space keeps a body in LaTeX's notation, where letters side by side are factors.
    return {head: str(Passage(text, body)) + r" \quad" * ("\\" in text)}


def _with_factorials(tokens: Tokens, text: str) -> Tokens:
    """``n!=Gamma(n+1)`` is an equation, since a claim never says "is not equal to"."""
    done: Tokens = []
    for token in tokens:
        start = token.start_pos or 0
        is_joined = token == "!=" and text[start : token.end_pos] == "!=" and not text[start - 1].isspace()
        if is_joined and re.search(r"\\[A-Za-z]|[gG]amma|Γ|[pP]rod|factorial|!(?!=)|!= ", text):
            done += [like(token, "BANG", "!"), like(token, "RELATION", "=")]
        else:
            done.append(token)
    return done


def _check_no_condition_follows(tokens: Tokens, text: str) -> None:
    """Refuse ``x^2 >= x x >= 1``, where only a space parts a claim from a bound on one of its symbols."""
    sides = split(tokens, "RELATION", None)[0]
    for at, side in enumerate(sides[1:-1], 1):
        if len(side) < 2 or side[-2].type not in ("WORD", "NUMBER", "CLOSE", "BANG"):
            continue
        before, last, after = *side[-2:], sides[at + 1]
        is_operand = before.type != "WORD" or (
            is_letter(canonical(before)) and canonical(before) not in CALLS
        )
        is_apart = re.search(r"\s|\\,", gap(text, before, last))
        is_bounded = last.type == "WORD" and last in sides[0] and len(after) <= 3 and last not in after
        is_bound = last.type == "NUMBER" and len(after) == 1 and after[0] in sides[0]
        if is_operand and is_apart and (is_bounded or is_bound):
            raise fault("this may be a factor or begin a condition: put * or 'for' before it", text, last)
