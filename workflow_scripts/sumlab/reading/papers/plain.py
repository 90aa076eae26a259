"""A paper as plain text, perhaps copied out of a PDF."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

from sumlab.core.documents import Aside
from sumlab.reading.papers import entries, roles
from sumlab.reading.papers.hyphens import rejoin_words
from sumlab.reading.papers.prose import FRONT_LENGTH, Prose


def looks_like_a_paper(text: str) -> bool:
    lines = [line.strip() for line in text.split("\n") if len(line) < 40]
    return any(roles.is_abstract(line) or roles.names_a_bibliography(line) for line in lines)


def read(text: str, path: Path) -> Prose:
    text = _without_running_heads(text.split("\f"))
    if looks_like_a_paper(text):
        text = rejoin_words(re.sub("[ﬀ-ﬆ]", lambda m: unicodedata.normalize("NFKC", m[0]), text))
    rows = [line.strip() for line in text.split("\n")]
    sections: list[tuple[str, list[str]]] = [("", [])]
    in_bibliography = False
    for at, (before, line, after) in enumerate(
        zip(["", *rows], rows, [*rows[1:], ""], strict=False)
    ):
        if in_bibliography:
            # Its entries can look like headings, so only an appendix ends it.
            is_heading = bool(roles.APPENDIX.fullmatch(line))
        elif roles.names_a_bibliography(line):
            is_heading = _opens_a_bibliography(rows, at) or not _is_mid_sentence(before)
        else:
            is_heading = _is_heading(before, line, after)
        if is_heading:
            in_bibliography = _opens_a_bibliography(rows, at)
            sections.append((line, []))
        else:
            sections[-1][1].append(line)
    headings = [Aside("heading", section.lstrip("# ")) for section, _ in sections]
    paragraphs = [(section, "\n".join(lines)) for section, lines in sections]
    listed = [row for name, own in sections if roles.names_a_bibliography(name) for row in own]
    cited = entries.from_references(entries.references_in(listed))
    return Prose("", paragraphs, headings, entries=cited, front=text.lstrip()[:FRONT_LENGTH])


def _opens_a_bibliography(rows: list[str], at: int) -> bool:
    return roles.is_bibliography(rows[at], " ".join(rows[at + 1 : at + 30]))


def _is_mid_sentence(line: str) -> bool:
    """Whether a line is prose that has not come to its end. A title has no full stop either."""
    return line[-1:].isalpha() and len(line) > 25 and roles.lower_case_share(line) >= 0.5


def _is_heading(before: str, line: str, after: str) -> bool:
    """A wrapped line or a list item can look like a heading, but not stand like one."""
    in_list = re.match(r"\d+\. ", before) or re.match(r"\d+\. ", after)
    runs_on = after[:1].islower() or before.endswith((",", ":"))
    is_named = line[:1].isupper() or line.startswith("#") or line.endswith("Introduction")
    runs_on = runs_on or (_is_mid_sentence(before) and not is_named)
    return not in_list and not runs_on and roles.HEADING.fullmatch(line) is not None


def running_heads(pages: list[list[str]]) -> set[str]:
    """The lines that stand at the top or foot of several pages, without their numbers."""
    edges = Counter(
        line for page in pages for line in {*map(without_numbers, page[:3] + page[-3:])}
    )
    return {line for line, count in edges.items() if count >= max(len(pages) / 3, 2)}


def without_numbers(line: str) -> str:
    return re.sub(r"[\d\s]", "", line) or "0" * bool(line.strip())


def _without_running_heads(pages: list[str]) -> str:
    if len(pages) == 1:
        return pages[0]
    by_page = [page.strip().split("\n") for page in pages]
    heads = running_heads([[line for line in page if line.strip()] for page in by_page])
    return "\n".join(line for page in by_page for line in _without_heads(page, heads))


def _without_heads(page: list[str], heads: set[str]) -> list[str]:
    """Takes the running heads from a page's top and foot. The same words further in stay."""
    filled = [at for at, line in enumerate(page) if line.strip()]
    at_the_edges = {at for at in filled[:3] + filled[-3:] if without_numbers(page[at]) in heads}
    return [line for at, line in enumerate(page) if at not in at_the_edges]
