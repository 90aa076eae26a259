"""A character as a PDF draws it."""

from dataclasses import dataclass
from typing import NamedTuple

# In place of a character that its font does not name, so that the text shows the gap.
UNKNOWN = "\ufffd"


class Style(NamedTuple):
    font: str
    size: float  # in points
    turns: int  # quarter turns from the horizontal
    is_bitmap: bool


@dataclass(slots=True)
class Glyph:
    """`y` is the baseline, and grows down the page."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    follows_a_space: bool
    is_embedded: bool  # in a drawing, rather than on the page itself
    height: float  # of its ink above the baseline, in a bitmap font
