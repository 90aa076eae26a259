"""Words that were broken at the end of a line."""

import re

_BREAK = re.compile(r"\b([^\W\d_]{1,40})(?:-[ \t]*\n[ \t]*|[\x02\ufffe\xad]\n?|(- ))([^\W\d_]+)")
_HYPHENATED = re.compile(r"(?=\b([^\W\d_]{1,40}-[^\W\d_]{1,40}))")


def rejoin_words(text: str) -> str:
    """A hyphen stays where the text has the word with one elsewhere, or in a longer compound."""
    lower = text.lower()
    hyphenated, whole = set(_HYPHENATED.findall(lower)), set(re.findall(r"[^\W\d_]+", lower))

    def joined(match: re.Match[str]) -> str:
        first, in_mid_line, second = match.groups()
        if in_mid_line and second in ("and", "or", "to"):
            return match[0]  # as in `pre- and post-war`
        in_compound = "-" in (
            text[match.start() - 1 : match.start()],
            text[match.end() : match.end() + 1],
        )
        is_known = (first + second).lower() in whole
        keeps = (
            f"{first}-{second}".lower() in hyphenated or second[0].isupper() != first[-1].isupper()
        )
        both_are_words = in_compound and _is_word(first, lower) and _is_word(second, lower)
        return f"{first}-{second}" if not is_known and (keeps or both_are_words) else first + second

    return _BREAK.sub(joined, text)


def _is_word(piece: str, text: str) -> bool:
    return f" {piece.lower()} " in text and text.count(f" {piece.lower()} ") > 1
