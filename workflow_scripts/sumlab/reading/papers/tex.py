"""A formula in TeX as one line of text. A command that is not known here stays as it is written."""

import re
import unicodedata

from sumlab.reading.papers.formulas import among, fraction, power, root
from sumlab.text.superscripts import lowered

_SYMBOLS = {
    "le": "≤", "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥", "lt": "<",
    "gt": ">", "ne": "≠", "neq": "≠", "approx": "≈", "sim": "∼", "pm": "±", "mp": "∓",
    "times": "×", "cdot": "·", "div": "÷", "infty": "∞", "in": "∈", "to": "→", "rightarrow": "→",
    "sum": "∑", "prod": "∏", "int": "∫", "circ": "°", "ldots": "…", "dots": "…", "lambda": "λ",
    "Lambda": "Λ", "left": "", "right": "", "displaystyle": "", "rm": "", "quad": " ", ",": " ",
    ";": " ", ":": " ", " ": " ", "!": "", "%": "%", "$": "$", "&": "&", "#": "#", "{": "{",
    "}": "}", "_": "_",
    **{name: f" {name} " for name in ("sin", "cos", "tan", "log", "ln", "exp", "min", "max")},
}  # fmt: skip
_TYPEFACE = re.compile(r"\\(?:text\w*|math\w+|mbox|operatorname|boldsymbol)")
# PubMed Central wraps each formula in a whole document.
_WRAPPING = re.compile(r"\A.*\\begin\{document\}|\\end\{document\}.*", re.DOTALL)
_DELIMITERS = re.compile(r"\A(?:\$+|\\[(\[])|(?:(?<!\\)\$+|\\[)\]])\Z")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)


def as_line(source: str) -> str:
    source = _DELIMITERS.sub("", _WRAPPING.sub("", source).strip())
    try:
        return " ".join(_group(_TOKEN.findall(source)[::-1], "").split())
    except RecursionError:
        return " ".join(source.split())


def _group(tokens: list[str], closing: str) -> str:
    """Takes tokens from the end of the list, up to and with `closing`."""
    text = ""
    while tokens and (token := tokens.pop()) != closing:
        if token == "^":
            text = power(text, _argument(tokens))
        elif token == "_":
            text += lowered(_argument(tokens))
        elif token.endswith(("frac", "sqrt")):
            part = _written(token, tokens)
            text += among(text, part, tokens[-1] if tokens else "")
        else:
            text += _written(token, tokens)
    return text


def _argument(tokens: list[str]) -> str:
    while tokens and tokens[-1].isspace():
        tokens.pop()
    return _written(tokens.pop(), tokens) if tokens else ""


def _written(token: str, tokens: list[str]) -> str:
    if token == "{":
        return _group(tokens, "}")
    if not token.startswith("\\"):
        return " " if token == "~" else token
    if token in (r"\frac", r"\dfrac", r"\tfrac"):
        return fraction(_argument(tokens), _argument(tokens))
    if token == r"\sqrt":
        degree = _group(tokens, "]")[1:] if tokens[-1:] == ["["] else ""
        return root(_argument(tokens), degree)
    if _TYPEFACE.fullmatch(token):
        return _argument(tokens)
    if (symbol := _SYMBOLS.get(token[1:], _greek(token[1:]))) is not None:
        return symbol
    arguments = ""
    while tokens[-1:] == ["{"]:
        arguments += f"{{{_argument(tokens)}}}"
    return token + arguments


def _greek(name: str) -> str | None:
    case = "CAPITAL" if name[:1].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.removeprefix('var')}")
    except KeyError:
        return None
