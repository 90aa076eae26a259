"""MathML as one line of text. Its bare text would make 12 of a half, and 2 of the root of 2."""

import re
from typing import Any

from sumlab.reading.papers import tex
from sumlab.reading.papers.formulas import among, fraction, grouped, power, root
from sumlab.text.superscripts import lowered, raised

_UNSEEN = ("annotation", "annotation-xml", "mphantom", "none")
# Function application, and the invisible comma and plus.
_INVISIBLE = str.maketrans({"\u2061": " ", "\u2063": ",", "\u2064": ""})
_INVISIBLE_TIMES = "\u2062"
_ACCENTS = {
    **dict.fromkeys("¯‾ˉ―_\u0304\u0305", "\u0304"),
    **dict.fromkeys("^ˆ\u0302", "\u0302"),
    **dict.fromkeys("~˜∼\u0303", "\u0303"),
    **dict.fromkeys(".˙\u0307", "\u0307"),
    **dict.fromkeys("¨\u0308", "\u0308"),
    **dict.fromkeys("→\u20d7", "\u20d7"),
}
_SET_APART = ("mfrac", "msqrt", "mroot")
# Content MathML names its operators.
_OPERATORS = {
    "plus": "+", "minus": "−", "times": "×", "divide": "/", "power": "^", "eq": "=", "neq": "≠",
    "lt": "<", "gt": ">", "leq": "≤", "geq": "≥", "approx": "≈",
}  # fmt: skip


def local_name(element: Any) -> str:
    """The tag without its namespace, or without the prefix that an HTML parser leaves on it."""
    return re.split("[}:]", element.tag)[-1] if isinstance(element.tag, str) else ""


def as_line(math: Any) -> str:
    text = re.sub(rf"(?<=\d){_INVISIBLE_TIMES}(?=\d)", "×", _written(math))
    return " ".join(text.replace(_INVISIBLE_TIMES, "").split()) or _from_its_tex(math)


def _from_its_tex(math: Any) -> str:
    notes = [each.text for each in math.iter() if local_name(each) == "annotation" and each.text]
    return tex.as_line(notes[0] if notes else math.get("alttext", ""))


def _written(element: Any) -> str:
    name = local_name(element)
    if name in _UNSEEN:
        return ""
    if not len(element):
        return _token(element)
    parts = [_written(child) for child in element]
    match name, parts:
        case "semantics" | "maction", [shown, *_]:
            return shown
        case "mfrac", [above, below]:
            has_no_bar = re.fullmatch(r"0[.0]*[a-z]*", element.get("linethickness", ""))
            return f"{above} choose {below}" if has_no_bar else fraction(above, below)
        case "msqrt", _:
            return root(_row(element, parts))
        case "menclose", _ if "radical" in element.get("notation", ""):
            return root(_row(element, parts))
        case "mroot", [radicand, degree]:
            return root(radicand, degree)
        case "mover", [base, accent] if accent in _ACCENTS:
            return grouped(base) + _ACCENTS[accent]
        case "msup" | "mover", [base, above]:
            return power(_base(base), above)
        case "msub", [base, below]:
            return _base(base) + lowered(below)
        case "msubsup", [base, below, above] if base not in "∑∏∫":
            return power(_base(base) + lowered(below), above)
        case "munder" | "munderover" | "msubsup", [base, below, *above]:
            return f"{base}_{grouped(below)}{''.join(f'^{grouped(part)}' for part in above)} "
        case "mmultiscripts", _:
            return _with_scripts(element, parts)
        case "mfenced", _:
            separator = element.get("separators", ",").strip()[:1]
            return element.get("open", "(") + separator.join(parts) + element.get("close", ")")
        case "mtable", _:
            return "; ".join(parts)
        case "mtr" | "mlabeledtr", _:
            return " ".join(parts)
        case "apply", [operator, *operands]:
            return _applied(operator, operands)
    return (element.text or "").strip() + _row(element, parts)


def _token(element: Any) -> str:
    name, text = local_name(element), element.text or ""
    if name == "mspace":
        # The thin space that groups the digits of 10 000 is a space too.
        return " "
    if name == "mglyph":
        return element.get("alt", "")
    if not text and not name.startswith("m"):
        return _OPERATORS.get(name, name)
    return text if name == "mtext" else text.strip().translate(_INVISIBLE)


def _base(text: str) -> str:
    """Some editors hang a script on the closing bracket alone, or on a number with its unit."""
    return grouped(text) if re.search(r"\w.*[-+−/=×·√].*\w$|^√", text) else text


def _row(element: Any, parts: list[str]) -> str:
    children = [(_outermost(child), part) for child, part in zip(element, parts, strict=True)]
    shown = [(name, part) for name, part in children if part]
    if any(name in _SET_APART for name, _ in shown):
        shown = [(name, "×" if part == _INVISIBLE_TIMES else part) for name, part in shown]
    text, last_name = "", ""
    for at, (name, part) in enumerate(shown):
        if name in _SET_APART:
            part = among(text, part, shown[at + 1][1] if at + 1 < len(shown) else "")
        elif last_name == "function" and part[0].isalnum():
            part = f" {part}"
        text += part
        last_name = "function" if name == "mi" and len(part.strip()) > 1 else name
    return text


def _outermost(element: Any) -> str:
    """The name of what an element holds, within any rows that only wrap it."""
    while local_name(element) in ("mrow", "mstyle", "mpadded") and len(element) == 1:
        element = element[0]
    return local_name(element)


def _with_scripts(element: Any, parts: list[str]) -> str:
    """The scripts come in pairs, the lower one first. Those after `mprescripts` go before."""
    names = [local_name(child) for child in element]
    split = names.index("mprescripts") if "mprescripts" in names else len(names)

    def written(scripts: list[str]) -> str:
        return "".join((raised if k % 2 else lowered)(part) for k, part in enumerate(scripts))

    return written(parts[split + 1 :]) + parts[0] + written(parts[1:split])


def _applied(operator: str, operands: list[str]) -> str:
    if operator not in _OPERATORS.values():
        return f"{operator}({', '.join(operands)})"
    if len(operands) == 1:
        return operator + grouped(operands[0])
    return operator.join(map(grouped, operands) if operator in "−×/^" else operands)
