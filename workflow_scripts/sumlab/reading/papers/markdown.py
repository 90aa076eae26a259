"""Markdown, by way of HTML."""

import re
from html import escape
from pathlib import Path

from sumlab.core.documents import Aside
from sumlab.reading.papers import html, tex
from sumlab.reading.papers.markup import BREAK
from sumlab.reading.papers.prose import Prose

_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n(?:---|\.\.\.)\n", re.DOTALL)
_QUOTES = "'\""
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]:(.*)$|\[\^[^\]\n]{1,40}\]", re.MULTILINE)
# Prose may name a tag, such as <table> or <unk>. Markup is closed, and a block of it starts a line.
_MARKUP_OR_BRACKET = re.compile(
    r"(?s:<!--.{0,5000}?-->)|<(?:br|hr|img)\b[^<>]*>|<https?:[^<>]*>"
    r"|<math\b(?s:.{0,10000}?)</math>"
    r"|<(a|b|i|u|em|strong|span|sub|sup|code|small|del)(?: [^<>]*)?>.{0,500}?</\1>"
    r"|^ *<(table|div|p|figure|center|details|h\d|[ou]l)(?: [^<>]*)?>"
    r"(?=\s*<|.*</\2>|$)(?s:.{0,100000}?)</\2>"
    r"|^(?: *</\w+>)+ *$|(<)",
    re.MULTILINE,
)
_PLAIN_BRACKET = "\ue000"
# Pandoc's rule tells a formula from two prices: no space inside the dollars, and no digit after.
_CODE_OR_FORMULA = re.compile(
    r"(?s:```.*?```)|`[^`\n]+`|\$\$(?P<displayed>[^$]{1,2000})\$\$"
    r"|(?<![\\\w])\$(?P<inline>[^\s$](?:[^$\n]{0,500}[^\s$\\])?)\$(?!\d)"
)
# Markdown would take these for marks and drop them: the stars of 2*3*4, and a > that the wrapping
# of a sentence has put at the start of a line.
_TIMES = re.compile(r"(?<=\d)\*(?=\w)|(?<=\b\w)\*(?=\w\b)")
_LINE_BEFORE_A_SIGN = re.compile(r"^[^\W\d].*[^\W_] *\n(?=>=? ?\d)", re.MULTILINE)


def read(text: str, path: Path) -> Prose:
    from markdown_it import MarkdownIt

    front = _FRONT_MATTER.match(text)
    title = re.search(r"^title:(.*)", front[1], re.MULTILINE) if front else None
    body = (text[front.end() :] if front else text).replace("\u00a0", " ")
    asides = [Aside("note", note) for note in _FOOTNOTE.findall(body)]
    asides += [
        Aside("formula", tex.as_line(match["displayed"] or ""))
        for match in _CODE_OR_FORMULA.finditer(body)
    ]
    body = _CODE_OR_FORMULA.sub(_written_out, _FOOTNOTE.sub("", body))
    body = _LINE_BEFORE_A_SIGN.sub(r"\g<0>\\", _TIMES.sub(r"\\*", body))
    body = _MARKUP_OR_BRACKET.sub(lambda match: _PLAIN_BRACKET if match[3] else match[0], body)
    page = MarkdownIt().enable(["table", "strikethrough"]).render(body)
    if title:
        page = f"<h1>{escape(title[1].strip().strip(_QUOTES))}</h1>{page}"
    page = re.sub(r"<(/?)s>", r"<\1del>", page)  # what is struck out is no longer said
    prose = html.read_whole(page.replace(_PLAIN_BRACKET, "&lt;"), path)
    return prose._replace(asides=[*prose.asides, *asides])


def _written_out(match: re.Match[str]) -> str:
    """A formula's signs become references to characters, so that Markdown leaves them alone."""
    if match["inline"]:
        return re.sub(r"[^\w\s]|_", lambda sign: f"&#{ord(sign[0])};", tex.as_line(match["inline"]))
    return f"&#{ord(BREAK)};" if match["displayed"] else match[0]
