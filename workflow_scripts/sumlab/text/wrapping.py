"""Joining lines that were only broken to fit a width."""

import re

# No text is wrapped to fewer characters, and few are wrapped to more.
WIDTHS = range(58, 133)
_ENDS = tuple(".!?:…。！？।\"'”»)")
_JOINING_WORDS = "the a an of and or to by with from for in at as that than is was were its"
_NEVER_LAST = (",", *(f" {word}" for word in _JOINING_WORDS.split()))


def unwrap(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\n" not in text:
        return text
    return "\n".join(map(_unwrapped, re.split(r"\n\s*\n", text)))


def _unwrapped(paragraph: str) -> str:
    lines = [line.strip() for line in paragraph.strip().split("\n")]
    if len(lines) == 1:
        return lines[0] + "\n"
    open_ends = [k for k, line in enumerate(lines[:-1]) if not line.endswith(_ENDS)]
    if any(starts_in_lower_case(lines[k + 1]) for k in open_ends):
        joined = set(open_ends)
    elif lines[-1].endswith(_ENDS):
        # A heading or a list item is seldom as long as the width allows, or ends in `the`.
        width = max(map(len, lines))
        joined = {
            k for k in open_ends if _is_full(lines, k, width) or lines[k].endswith(_NEVER_LAST)
        }
    else:
        joined = set()
    return "".join(line + (" " if k in joined else "\n") for k, line in enumerate(lines))


def starts_in_lower_case(line: str) -> bool:
    """`iPhone` may open a sentence; `phone` does not."""
    return line[:1].islower() and line[:2].islower()


def _is_full(lines: list[str], number: int, width: int) -> bool:
    next_word = lines[number + 1].partition(" ")[0]
    return width in WIDTHS and len(lines[number]) + 1 + len(next_word) > width
