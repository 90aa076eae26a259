"""Markdown, by way of HTML."""

import re
from html import escape
from pathlib import Path

from sumlab.formats.papers import html
from sumlab.formats.papers.prose import Prose

_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n(?:---|\.\.\.)\n", re.DOTALL)
_QUOTES = "'\""
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]:.*$|\[\^[^\]\n]{1,40}\]", re.MULTILINE)


def read(text: str, path: Path) -> Prose:
    from markdown_it import MarkdownIt

    front = _FRONT_MATTER.match(text)
    title = re.search(r"^title:(.*)", front[1], re.MULTILINE) if front else None
    body = _FOOTNOTE.sub("", text[front.end() :] if front else text)
    page = MarkdownIt().enable(["table", "strikethrough"]).render(body.replace("\u00a0", " "))
    if title:
        page = f"<h1>{escape(title[1].strip().strip(_QUOTES))}</h1>{page}"
    return html.read(page, path)
