"""Citation markers, such as `(Och et al., 2001)`, `Collins (1999)` and `[4, 7]`."""

import re

from sumlab.text.language import single_spaced

_YEAR = r"(?:19|20)\d\d[a-z]?"
_NAME = r"[A-Z][\w'’-]+"
_AUTHORS = rf"{_NAME}(?:\s+(?:and|&)\s+{_NAME}|,?\s+et\.?\s*al\s?\.?)?"
MARKER = re.compile(
    rf"{_AUTHORS}(?:['’]s)?\s*[(\[]\s*{_YEAR}(?:\s*[,;]\s*{_YEAR})*\s*[)\]]"
    rf"|[(\[][^()\[\]]{{0,400}}\b{_YEAR}\b[^()\[\]]{{0,400}}[)\]]"
    rf"|{_AUTHORS}\s*,\s*{_YEAR}\b"
    rf"|{_NAME}\s+et\.?\s*al\b\.?"
    r"|\[\s*\d+(?:\s*[,–-]\s*\d+)*\s*\]"
)

_ET_AL = re.compile(r"et\.?\s*al")


def has_marker(text: str) -> bool:
    return _may_have_one(text) and MARKER.search(text) is not None


def without_markers(text: str) -> str:
    return single_spaced(MARKER.sub(" ", text) if _may_have_one(text) else text)


def _may_have_one(text: str) -> bool:
    """Far faster than the pattern."""
    return "19" in text or "20" in text or "[" in text or _ET_AL.search(text) is not None
