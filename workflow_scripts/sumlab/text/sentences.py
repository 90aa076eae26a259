"""Sentence splitting. sentencex finds the ends, and `text/sentence_ends.py` corrects them."""

import re
from itertools import pairwise

from sumlab.text import sentence_ends
from sumlab.text.language import single_spaced
from sumlab.text.superscripts import CITATION_MARK, with_marks_blanked
from sumlab.text.wrapping import unwrap

# For signatures. The last number counts the versions of our own rules.
SPLITTER = "sentencex-1.0.32+3"

# sentencex has no rules for these; a close relative's abbreviations serve better than English ones.
_RELATIVES = {"no": "da", "sv": "da", "und": "en"}
# It never splits between two quotes or brackets, nor within a list's item, so one stray mark would
# join many sentences. It sees spaces in their place; it panics on some other kinds.
_QUOTES_AND_BULLETS = re.compile("['‘’\"“”`<>•◦▪▫‣⁃●○■□◆◇►]")
_ITEM = r"(?:\d\d?|[A-Za-z]|[ivx]{2,4})\)(?= )"
_MARKER_OR_STRAY = re.compile(
    rf"\((?:{_ITEM}|(?![^)]{{0,300}}\)))|\[(?![^\]]{{0,300}}\])|\{{(?![^}}]{{0,300}}\}})"
)
_BARE_MARKER = re.compile(rf"(?:^|(?<=[.:;] )){_ITEM}")
# What follows a full stop but belongs to its sentence: closing marks, and a citation like [2, 3].
_TAIL = re.compile(r"""(?:['’"”»«)\]]+(?=\s|$)|['’"”)]|\[\d[\d\s,;–-]*\])*\s*""")
_LOOSE_END = re.compile(r"[.!?](?<= .)")
_TOKENIZED_END = re.compile(r""" [.!?]+(?: (?:''|'|\)|-rrb-|-RRB-)(?= |$))*(?: |$)""")
# Some tokenizers take a decimal apart, as in `31 . 8 million`. A year may end a sentence.
_PARTED_DECIMAL = re.compile(r"(?<=\d)(?<!\d{4}) \. \d")
_ATTACHED_END = re.compile(r"\w[.!?](?: |$)")
# It opens the sentence that follows it.
_LIST_NUMBER = re.compile(r"\s*\d{1,2}\.\s*")


def split_sentences(text: str, language: str = "en") -> list[str]:
    """A line break ends a sentence, unless it only wraps the text. Only white space is lost."""
    sentences = []
    for line in filter(None, map(single_spaced, unwrap(text).split("\n"))):
        cuts = [0]
        for end in _tokenized_ends(line) or _ends(line, language):
            if not _LIST_NUMBER.fullmatch(line, cuts[-1], end):
                cuts.append(end)
        cuts.append(len(line))
        sentences += [piece for start, end in pairwise(cuts) if (piece := line[start:end].strip())]
    return sentences


def _tokenized_ends(line: str) -> list[int]:
    """In tokenized text, a full stop that touches its word marks an abbreviation."""
    if not _LOOSE_END.search(line):
        return []
    stops = _TOKENIZED_END.finditer(line)
    found = [stop.end() for stop in stops if not _PARTED_DECIMAL.match(line, stop.start())]
    if not found or " . . " in line:
        return []
    return found if line.islower() or len(found) >= len(_ATTACHED_END.findall(line)) else []


def _ends(line: str, language: str) -> list[int]:
    import sentencex

    shown = _MARKER_OR_STRAY.sub(_spaces, _QUOTES_AND_BULLETS.sub(" ", with_marks_blanked(line)))
    if shown.count(")") > shown.count("("):
        shown = _BARE_MARKER.sub(_spaces, shown)
    found, at = set(), 0
    for piece in sentencex.segment(_RELATIVES.get(language, language), shown)[:-1]:
        found.add(_with_its_tail(line, at + len(piece.rstrip())))
        at += len(piece)
    return sentence_ends.corrected_ends(line, found, language)


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _with_its_tail(line: str, end: int) -> int:
    tail = _TAIL.match(line, end)
    assert tail is not None
    mark = CITATION_MARK.match(line, end + len(tail[0].rstrip()))
    return _with_its_tail(line, mark.end()) if mark else tail.end()
