"""Raised and lowered text. It may be part of a formula, as in 10⁶, or the mark of a citation."""

import re

_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_CAN_BE_RAISED = re.compile(r"[\d+\-−–=(),]+|n")
_IS_A_TERM = re.compile(r"[^\W\d].*[+\-−=/]|[+\-−=/].*[^\W\d]")
_NUMBERS = r"[⁰¹²³⁴-⁹]{1,3}(?:[,⁻] ?[⁰¹²³⁴-⁹]{1,3})*+(?![⁰¹²³⁴-⁹⁺⁻])"
_RAISED_MARK = (
    rf"(?:(?<=[.!?])(?<![\d⁰¹²³⁴-⁹].)|(?<=[.!?][\"”’)])(?<![\d⁰¹²³⁴-⁹]..))"
    rf"(?:{_NUMBERS}(?=\s|$|[A-Z])| {_NUMBERS}(?= *$))"
)
# In plain text, only the case of the letters tells `thinning.12 Rivers` from `Fig.12 Rivers`.
_FLAT_MARK = (
    r"(?<=[a-z)\]%]{3}[.!?])(?<!\b[Ff]ig\.)(?<!\b[Ff]igs\.|\bchap\.|\bChap\.|\bSect\.)"
    r"(?<!\bvol\.|\bref\.|\bsec\.|\btab\.)(?<!approx\.)\d{1,3}(?:[,–-]\d{1,3})*(?= [A-Z]|$)"
)
# The numbers of citations after a full stop.
CITATION_MARK = re.compile(f"{_RAISED_MARK}|{_FLAT_MARK}")
_MAY_HAVE_ONE = re.compile(r"[.!?](?:(?<=[a-z)\]%].)\d|[\"”’)]? ?[⁰¹²³⁴-⁹])")
# Fewer numbers on the line than this are no style of citation, and may be a missing space.
_FEWEST_FLAT_MARKS = 3
# A unit, a variable or a number takes a power, and a word does not.
_AFTER_A_WORD = re.compile(
    r"(?:(?<=[A-Za-zÀ-ÿ]{2}[a-z]{2})(?<!meter|metre|miles)(?<!meters|metres|inches|second)"
    rf"(?<!mile|inch|feet|foot|yard)|(?<=[A-Za-z][,;:”])){_NUMBERS}(?![^\W\d_])"
)


def raised(text: str) -> str:
    text = "".join(text.split())
    if _CAN_BE_RAISED.fullmatch(text):
        return text.translate(_RAISED)
    is_plain = text in ("st", "nd", "rd", "th", "TM") or not any(map(str.isalnum, text))
    return text if is_plain else f"^{text}" if text.isalnum() else f"^({text})"


def lowered(text: str) -> str:
    text = "".join(text.split())
    # Half of `i+1` can be lowered, and `xi₊₁` would put the i on the line.
    return f"_({text})" if _IS_A_TERM.search(text) else text.translate(_LOWERED)


def with_marks_blanked(line: str) -> str:
    """Puts spaces over the marks after a full stop, which would hide the end of their sentence."""
    if not _MAY_HAVE_ONE.search(line):
        return line
    return CITATION_MARK.sub(lambda mark: " " * len(mark[0]), line)


def without_marks(texts: list[str]) -> list[str]:
    """For the parts of one paper, where a number after a word or a full stop leads to a note or a
    citation."""
    flat_marks = sum(len(re.findall(_FLAT_MARK, text, re.MULTILINE)) for text in texts)
    pattern = CITATION_MARK.pattern if flat_marks >= _FEWEST_FLAT_MARKS else _RAISED_MARK
    return [_AFTER_A_WORD.sub("", re.sub(pattern, " ", text, flags=re.MULTILINE)) for text in texts]
