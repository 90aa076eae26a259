"""Sentence splitting. sentencex finds the ends; we add rules for scholarly and tokenized text."""

import re
from itertools import pairwise

from sumlab.text.wrapping import starts_in_lower_case, unwrap

SPLITTER = "sentencex-1.0.32"

# sentencex has no rules for these; a close relative's abbreviations serve better than English ones.
_RELATIVES = {"no": "da", "sv": "da", "und": "en"}
# It never splits between two such marks, so one stray mark would join many sentences.
# They become plain spaces; it panics on some other kinds.
_UNPAIRED = str.maketrans(dict.fromkeys("'‘’\"“”", " "))
# What follows a full stop but belongs to its sentence: closing marks, and a citation like [2, 3].
_TAIL = re.compile(r"""(?:['’"”»«)\]]+(?=\s|$)|['’"”)]|\[\d[\d\s,;–-]*\])*\s*""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:et al|Eqn?s?|Figs?|Secs?|Sect|Tabs?|Refs?|Thm|Ch|Chap|App|Alg|Vol|Nos?|pp)"
    r"\.\s*[\[(\d]"
    r"|\b(?:e\.g|i\.e|cf|Cf|vs|viz|resp|approx|ca|w\.r\.t)\.\s*\S)$"
)
# sentencex takes any single letter for an initial.
_AFTER_ONE_LETTER = re.compile(r" (?:[abd-oq-uw-z]\. (?=[A-Z])|[A-Z]\. (?=(?:The|We|It|This|In) ))")
_TOKENIZED_END = re.compile(r""" [.!?]+(?: (?:''|'|\)|-rrb-|-RRB-)(?= |$))*(?: |$)""")
# It opens the sentence that follows it.
_LIST_NUMBER = re.compile(r"\s*\d{1,2}\.\s*")
_ATTACHED_END = re.compile(r"\w[.!?](?: |$)")


def split_sentences(text: str, language: str = "en") -> list[str]:
    """A line break ends a sentence, unless it only wraps the text. No character is lost."""
    sentences = []
    for line in unwrap(text).split("\n"):
        line = " ".join(line.split())
        cuts = [0]
        for end in _ends(line, language):
            if not _LIST_NUMBER.fullmatch(line[cuts[-1] : end]):
                cuts.append(end)
        cuts.append(len(line))
        sentences += [piece for start, end in pairwise(cuts) if (piece := line[start:end].strip())]
    return sentences


def _ends(line: str, language: str) -> list[int]:
    tokenized = [match.end() for match in _TOKENIZED_END.finditer(line)]
    # In tokenized text, a full stop that touches its word marks an abbreviation.
    if tokenized and " . . " not in line:
        attached = len(_ATTACHED_END.findall(line))
        if line.islower() or len(tokenized) >= attached:
            return tokenized
    from sentencex import segment

    ends, at, has_capitals = [], 0, not line.islower()
    for piece in segment(_RELATIVES.get(language, language), line.translate(_UNPAIRED))[:-1]:
        at += len(piece)
        end = _with_its_tail(line, at - (len(piece) - len(piece.rstrip())))
        goes_on = line[end : end + 1] in ",;." or (
            has_capitals and starts_in_lower_case(line[end : end + 2])
        )
        if not goes_on and not _ABBREVIATION.search(line[max(end - 12, 0) : end + 1]):
            ends.append(end)
    if language == "en":
        ends += [match.end() for match in _AFTER_ONE_LETTER.finditer(line)]
    return sorted(set(ends))


def _with_its_tail(line: str, end: int) -> int:
    tail = _TAIL.match(line, end)
    assert tail is not None
    return tail.end()
