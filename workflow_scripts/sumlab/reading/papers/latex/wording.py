"""LaTeX's commands as plain text."""

from typing import Any

from pylatexenc.latex2text import LatexNodes2Text


class Wording(LatexNodes2Text):
    def macro_node_to_text(self, node: Any) -> str:
        try:
            return super().macro_node_to_text(node)
        except (IndexError, KeyError, AttributeError, TypeError):
            return ""  # pylatexenc's wordings fail on a command that lacks an argument
