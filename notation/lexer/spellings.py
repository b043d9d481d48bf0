"""The one spelling of each sign and keyword, with the others that people type."""

_RELATIONS = {
    "=": ("==", r"\equiv"),
    "<": (r"\lt",),
    ">": (r"\gt",),
    "<=": ("≤", "⩽", r"\le", r"\leq", r"\leqslant"),
    ">=": ("≥", "⩾", r"\ge", r"\geq", r"\geqslant"),
    "!=": ("≠", r"\ne", r"\neq"),
    "~": ("≈", "≃", "∼", r"\approx", r"\sim", r"\simeq"),
    "in": ("∈", r"\in"),
    "notin": ("∉", r"\notin", r"\not\in", r"\not \in"),
}
_MARKS = {
    "to": ("->", "→", r"\to", r"\rightarrow", r"\longrightarrow"),
    "down": ("↓", r"\downarrow", r"\searrow"),
    "up": ("↑", r"\uparrow", r"\nearrow"),
    "implies": ("=>", "==>", "⇒", "⟹", r"\implies", r"\Rightarrow", r"\Longrightarrow"),
    "iff": ("⇔", "⟺", r"\iff", r"\Leftrightarrow", r"\Longleftrightarrow"),
    "for": ("∀", r"\forall"),
    "and": ("∧", r"\land", r"\wedge"),
    "or": ("∨", r"\lor", r"\vee"),
    "setminus": ("∖", "\\", r"\setminus", r"\backslash"),
    "cup": ("∪", r"\cup"),
    "cap": ("∩", r"\cap"),
    "pm": ("±", r"\pm"),
    "⌊": (r"\lfloor",),
    "⌋": (r"\rfloor",),
    "⌈": (r"\lceil",),
    "⌉": (r"\rceil",),
    "begin": (r"\begin{cases}", r"\begin{dcases}", r"\begin{cases*}", r"\begin{dcases*}"),
    "end": (r"\end{cases}", r"\end{dcases}", r"\end{cases*}", r"\end{dcases*}"),
}
KEYWORDS = {
    **{word: word for word in ("and", "or", "where", "as", "implies", "iff", "otherwise")},
    **dict.fromkeys(("for", "if", "when", "whenever", "with", "provided", "given", "such"), "for"),
    "then": "implies",
    "else": "otherwise",
}
FILLERS = ("all", "every", "any", "each", "that")
SPELLINGS = {
    **{typed: plain for plain, spellings in (_RELATIONS | _MARKS).items() for typed in spellings},
    **dict.fromkeys("−–‐‑", "-"),
    **{r"\lbrace": r"\{", r"\rbrace": r"\}", r"\lbrack": "[", r"\rbrack": "]"},
}
SIGNS = {
    "√": "sqrt",
    "∞": "oo",
    "∫": r"\int",
    "∂": r"\partial",
    "ℜ": r"\Re",
    "ℑ": r"\Im",
    "ϕ": r"\phi",
    "ħ": r"\hbar",
}
