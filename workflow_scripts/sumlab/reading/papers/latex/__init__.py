"""A manuscript in LaTeX. pylatexenc parses it, and each \\cite becomes an anchor."""

import logging
import re
from pathlib import Path
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.latex2text import EnvironmentTextSpec, MacroTextSpec
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from sumlab.core.documents import Aside
from sumlab.core.errors import InputError
from sumlab.reading.papers import anchors, tex
from sumlab.reading.papers.entries import Entry
from sumlab.reading.papers.latex.bibliography import LIST, Bibliography
from sumlab.reading.papers.latex.source import Folder, body_of, with_commands_written_out
from sumlab.reading.papers.latex.wording import Wording
from sumlab.reading.papers.prose import Paragraphs, Prose
from sumlab.reading.papers.roles import ABSTRACT

_HEADING = "\f"  # stands before and after one
_SECTIONS = ("chapter", "section", "subsection", "subsubsection")
_CITE = re.compile(r"\\((?!nocite|setcite|citestyle|citetext)[A-Za-z]*[cC]ite[A-Za-z]*)")
# These make the authors a part of the sentence.
_NARRATIVE = re.compile(r"(?i:citet|citealt|citeauthor|textcites?|newcite|citeasnoun)|citeA")
# biblatex's \cites{a}{b} and its kin.
_FURTHER_KEYS = re.compile(r"(\\[A-Za-z]*cites)((?:(?:\[[^\]]*\])*\{[^{}]*\})+)")
_POINTERS = ("ref", "eqref", "autoref", "cref", "Cref", "pageref")
_UNPRINTED = (
    "label", "nocite", "bibliography", "bibliographystyle", "addbibresource", "author", "date",
    "thanks", "affiliation", "address", "institute", "email", "keywords", "includegraphics",
    "vspace", "hspace", "index", "todo", "color", "pagestyle", "thispagestyle", "setcitestyle",
)  # fmt: skip
_WITH_A_SETTING = ("href", "textcolor", "colorbox")  # the second argument is the text
_FLOATS = ("figure", "table", "wrapfigure", "wraptable", "algorithm", "tabular", "tikzpicture")
_FORMULAS = ("equation", "align", "gather", "multline", "eqnarray", "displaymath")


def read(text: str, path: Path, encoding: str | None = None) -> Prose:
    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    folder = Folder(path, encoding)
    source = with_commands_written_out(folder.with_inputs(text), path)
    bibliography = Bibliography(source, folder)
    source = _FURTHER_KEYS.sub(_with_one_list_of_keys, LIST.sub("", source))
    writer = _Writer(bibliography, set(_CITE.findall(source)))
    # Some classes want the title and the abstract before the document.
    preamble = source.partition(r"\begin{document}")[0] if body_of(source) != source else ""
    early = re.findall(r"\\begin\{abstract\}.*?\\end\{abstract\}", preamble, re.DOTALL)
    try:
        if title := re.search(r"\\title\b.*", preamble, re.DOTALL):
            writer.written(title[0], most_nodes=1)
        paragraphs = _paragraphs(writer.written("".join(early) + body_of(source)))
    except (RecursionError, latexwalker.LatexWalkerError) as error:
        raise InputError(f"{path}: LaTeX that cannot be read; do its braces match?") from error
    headings = [Aside("heading", section) for section, _ in paragraphs]
    return Prose(
        writer.title,
        paragraphs,
        headings + writer.asides,
        entries=bibliography.entries,
        problems=list(dict.fromkeys(folder.problems)),
        has_only_anchors=True,
    )


def _with_one_list_of_keys(command: re.Match[str]) -> str:
    return f"{command[1]}{{{','.join(re.findall('{([^{}]*)}', command[2]))}}}"


def _paragraphs(text: str) -> Paragraphs:
    parts = ["", *text.split(_HEADING)]
    return [
        (" ".join(section.split()), re.sub(r" (?=[.,;:] |[.,;:]$)", "", " ".join(block.split())))
        for section, body in zip(parts[::2], parts[1::2], strict=False)
        for block in re.split(r"\n\s*\n", body)
        if block.strip()
    ]


class _Writer(Wording):
    def __init__(self, bibliography: Bibliography, citing_commands: set[str]) -> None:
        self.title, self.asides, self._bibliography = "", list[Aside](), bibliography
        # For each command: its arguments in pylatexenc's notation, and what is written for it.
        commands: dict[str, tuple[str, Any]] = {
            **dict.fromkeys(_SECTIONS, ("*[{", self._heading)),
            **dict.fromkeys(_UNPRINTED, ("*[{", "")),
            **dict.fromkeys(_POINTERS, ("*{", "[ref]")),
            **dict.fromkeys(_WITH_A_SETTING, ("[{{", self._last_argument)),
            **dict.fromkeys(("texttt", "textsf", "mbox", "url"), ("{", self._last_argument)),
            **dict.fromkeys(("caption", "footnote", "paragraph"), ("*[{", self._aside)),
            **dict.fromkeys(citing_commands, ("*[[{", self._mark)),
            **dict.fromkeys(("maketitle", "xspace"), ("", "")),
            "title": ("[{", self._title),
            "abstract": ("{", lambda node: self._as_abstract(self._last_argument(node))),
            "item": ("[", "\n\n"),
            "par": ("", "\n\n"),
        }
        environments = {
            **{name + star: self._float for name in _FLOATS for star in ("", "*")},
            **{name + star: "\n\n" for name in _FORMULAS for star in ("", "*")},
            "abstract": lambda node: self._as_abstract(self.nodelist_to_text(node.nodelist)),
        }
        self._grammar = latexwalker.get_default_latex_context_db()
        self._grammar.add_context_category(
            "sumlab",
            [MacroSpec(name, arguments) for name, (arguments, _) in commands.items()],
            [EnvironmentSpec("minipage", "[{")],
            prepend=True,
        )
        wording = latex2text.get_default_latex_context_db()
        wording.add_context_category(
            "sumlab",
            [MacroTextSpec(name, written) for name, (_, written) in commands.items()],
            [EnvironmentTextSpec(name, written) for name, written in environments.items()],
            prepend=True,
        )
        # TeX drops the space after a command, but most that stand for a word put it back.
        super().__init__(wording, strict_latex_spaces="based-on-source")

    def written(self, source: str, most_nodes: int | None = None) -> str:
        source = source.replace(_HEADING, " ").replace(r"\xspace", "{}")
        walker = latexwalker.LatexWalker(source, self._grammar, tolerant_parsing=True)
        return self.nodelist_to_text(walker.get_latex_nodes(read_max_nodes=most_nodes)[0])

    def math_node_to_text(self, node: Any) -> str:
        if node.isNodeType(latexwalker.LatexEnvironmentNode) or node.displaytype == "display":
            return "\n\n"
        source = node.latex_verbatim()
        return self.nodelist_to_text(node.nodelist) if _CITE.search(source) else tex.as_line(source)

    def _last_argument(self, node: Any) -> str:
        return self.nodelist_to_text(node.nodeargd.argnlist[-1:] if node.nodeargd else [])

    def _title(self, node: Any) -> str:
        self.title = self._last_argument(node)
        return ""

    def _heading(self, node: Any) -> str:
        return _HEADING + self._last_argument(node).replace(_HEADING, "") + _HEADING

    def _as_abstract(self, text: str) -> str:
        return f"{_HEADING}{ABSTRACT}{_HEADING}{text}{_HEADING}{_HEADING}"

    def _aside(self, node: Any) -> str:
        kind = {"footnote": "note", "paragraph": "heading"}.get(node.macroname, "caption")
        self.asides.append(Aside(kind, self._last_argument(node)))
        return "\n\n" if kind == "heading" else ""

    def _float(self, node: Any) -> str:
        self.nodelist_to_text(node.nodelist)  # for its captions
        return ""

    def _mark(self, node: Any) -> str:
        group = node.nodeargd.argnlist[-1] if node.nodeargd else None
        keys = re.findall(r"[^\s,{}]+", group.latex_verbatim() if group else "")
        places = [self._bibliography.place_of(key) for key in keys]
        cited = [
            (key, "") if at is None else _authors_and_year(self._bibliography.entries[at])
            for key, at in zip(keys, places, strict=True)
        ]
        if _NARRATIVE.fullmatch(node.macroname):
            printed = ", ".join(f"{who} ({year})" if year else who for who, year in cited)
        else:
            printed = "(" + "; ".join(", ".join(filter(None, each)) for each in cited) + ")"
        return anchors.opening(at for at in places if at is not None) + printed + anchors.CLOSING


def _authors_and_year(entry: Entry) -> tuple[str, str]:
    authors = entry.authors
    are_many = len(authors) > 2 or "others" in authors
    return (f"{authors[0]} et al." if are_many else " and ".join(authors) or entry.key), entry.year
