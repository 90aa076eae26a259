"""A reader's own links from the text to the bibliography.

They travel within the text, as characters that Unicode keeps for a program's own use, so that they
keep their place whatever else a reader does to a paragraph.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from sumlab.text.superscripts import raised

_SHOWN, _HIDDEN, _TEXT, CLOSING = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_ANCHOR = re.compile(
    f"[{_SHOWN}{_HIDDEN}]([0-9,]*){_TEXT}([^{_SHOWN}{_HIDDEN}{CLOSING}]*){CLOSING}"
)
_SIGNS = re.compile(f"[{_SHOWN}{_HIDDEN}][0-9,]*{_TEXT}|[{_SHOWN}-{CLOSING}]")
_HIDDEN_ANCHOR = re.compile(f"{_HIDDEN}[^{CLOSING}]*{CLOSING}")


class Anchor(NamedTuple):
    start: int
    end: int
    targets: tuple[int, ...]  # places in the list of entries


def opening(targets: Iterable[int]) -> str:
    return f"{_SHOWN}{','.join(map(str, targets))}{_TEXT}"


def hidden(targets: Iterable[int], printed: str) -> str:
    """For a raised mark, which a citing sentence shows and the paper's own sentences leave out."""
    numbers = "".join(re.findall(r"[\d,–−-]", printed)).strip(",") or "*"
    return f"{_HIDDEN}{','.join(map(str, targets))}{_TEXT}{raised(numbers)}{CLOSING}"


def surround(element: Any, targets: Iterable[int]) -> None:
    """Makes an anchor of an element of XML. What it holds stays as it is."""
    if (before := element.getprevious()) is not None:
        before.tail = (before.tail or "") + opening(targets)
    else:
        element.getparent().text = (element.getparent().text or "") + opening(targets)
    element.tail = CLOSING + (element.tail or "")


def without_anchors(text: str) -> str:
    return _SIGNS.sub("", _HIDDEN_ANCHOR.sub("", text)) if _SIGNS.search(text) else text


def with_anchors_apart(text: str) -> tuple[str, list[Anchor]]:
    """The text as it is printed, with single spaces, and the places of its anchors."""
    text, printed, anchors, done = " ".join(text.split()), "", [], 0
    for found in _ANCHOR.finditer(text):
        printed += _SIGNS.sub("", text[done : found.start()])
        targets = tuple(int(target) for target in found[1].split(",") if target)
        end = len(printed) + len(found[2].rstrip())
        anchors.append(Anchor(end - len(found[2].strip()), end, targets))
        printed, done = printed + found[2], found.end()
    return printed + _SIGNS.sub("", text[done:]), anchors
