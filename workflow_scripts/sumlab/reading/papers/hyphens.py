"""Words that were broken at the end of a line."""

import re
from collections import Counter
from functools import cache
from typing import Any

_BREAK = re.compile(r"\b([^\W\d_]{1,40})(?:-[ \t]*\n[ \t]*|[\x02\ufffe\xad]\n?|(- ))([^\W\d_]+)")
_HYPHENATED = re.compile(r"(?=\b([^\W\d_]{1,40}-[^\W\d_]{1,40}))")
# A hyphen beside a digit, and a dash, always stay.
_AFTER_A_DASH = re.compile(r"(?<=\S[–—/])\n|(?<=\w-)\n(?=\d)|(?<=[\d₀-₉]-)\n")


def rejoin_words(text: str) -> str:
    """The commoner spelling elsewhere in the text decides. Failing that, a hyphen stays between two
    English words that do not make a third."""
    text = _AFTER_A_DASH.sub("", text)
    lower = text.lower()
    hyphenated = Counter(_HYPHENATED.findall(lower))
    whole = Counter(re.findall(r"[^\W\d_]+", lower))

    def joined(match: re.Match[str]) -> str:
        first, in_mid_line, second = match.groups()
        if in_mid_line and second in ("and", "or", "to"):
            return match[0]  # as in `pre- and post-war`
        if whole[(first + second).lower()] >= max(hyphenated[f"{first}-{second}".lower()], 1):
            return first + second
        changes_case = second[0].isupper() != first[-1].isupper()
        keeps = f"{first}-{second}".lower() in hyphenated or changes_case or _are_two(first, second)
        return f"{first}-{second}" if keeps else first + second

    return _BREAK.sub(joined, text)


def _are_two(first: str, second: str) -> bool:
    english = _english()
    are_words = len(first + second) > 6 and first in english and second in english
    return are_words and first + second not in english


@cache
def _english() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker("en")
