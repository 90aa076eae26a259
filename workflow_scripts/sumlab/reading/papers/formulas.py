"""How a formula is written on one line, whether it came as MathML or as TeX."""

import re

from sumlab.text.superscripts import raised

# A number or a letter, with its scripts; or whatever one pair of brackets holds.
_ONE_TERM = re.compile(r"[-−]?√?(?:[\d.,]+|\S|\([^()]*\)|\|[^|]*\|)[\u0300-\u036f¹²³⁰-₎′]*")
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_WORD_AT_THE_END = re.compile(r"[^\W\d_]{4}$")


def grouped(text: str) -> str:
    """Puts brackets around several terms, so that `a+b` over `c` does not become `a+b/c`."""
    text = text.strip()
    return text if not text or _ONE_TERM.fullmatch(text) else f"({text})"


def fraction(numerator: str, denominator: str) -> str:
    return f"{grouped(numerator)}/{grouped(denominator)}"


def root(radicand: str, degree: str = "") -> str:
    sign = _ROOTS.get(degree.strip())
    return f"{sign}{grouped(radicand)}" if sign else f"{grouped(radicand)}^(1/{grouped(degree)})"


def power(base: str, exponent: str) -> str:
    """A raised number on a word would later be taken for the mark of a citation."""
    is_like_a_mark = _WORD_AT_THE_END.search(base) and exponent.isdecimal()
    return f"{base}^{exponent}" if is_like_a_mark else base + raised(exponent)


def among(before: str, part: str, after: str) -> str:
    """Sets a fraction or a root apart from the factors beside it: ½x is not 1/2x, nor 2½ 21/2."""
    if before[-1:].isdecimal() and re.fullmatch(r"\d+/\d+", part):
        return f" {part}"
    follows_a_factor = before[-1:].isalnum() and "/" in part
    has_a_factor_after = after[:1].isalnum() or after[:1] in ("(", "√", "^")
    return f"({part})" if follows_a_factor or has_a_factor_after else part
