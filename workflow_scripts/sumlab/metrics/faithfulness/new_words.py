"""The words of a claim that its source lacks."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from sumlab.text.language import Language, word_spans

# A word is as good as found if it starts as one of the source's does for so many letters, as
# `Somalia` and `Somali` do. A name may also be short for one, or be spelt out: `Oct.`, `October`.
_SAME_START, _ABBREVIATION = 6, 3
_DOTTED = re.compile(r"\b(?:[A-Za-z]\. ?){2,}")
_CAPITALIZED_RUN = re.compile(r"[A-Z][\w']*(?:[ -](?:(?:of|for|and|the) )?[A-Z][\w']*)+")


class Unsupported(NamedTuple):
    start: int  # offsets in the claim, in characters
    end: int
    kind: Literal["word", "name", "number"]


class Vocabulary:
    def __init__(self, passages: Sequence[str], language: Language) -> None:
        self.language, self._text = language, "\n".join(passages)
        self._words = set(language.words(self._text))
        self._stems = set(map(language.stem, self._words))
        self._starts = {word[:_SAME_START] for word in self._words}

    def lacked_in(self, claim: str) -> list[Unsupported]:
        """Numbers have rules of their own."""
        spelt_out = [run.span() for run in _runs(claim) if _initials(run[0]) in self._written_short]
        found = []
        for start, end, is_name in words_in(claim):
            written = claim[start:end]
            folded = self.language.words(written)
            is_known = all(self._has(word, written, is_name) for word in folded)
            if not (is_known or written[0].isdigit() or any(a <= start < b for a, b in spelt_out)):
                found.append(Unsupported(start, end, "name" if is_name else "word"))
        return found

    def _has(self, word: str, written: str, is_name: bool) -> bool:
        if not is_content(word, is_name, self.language) or self.language.stem(word) in self._stems:
            return True
        if len(word) >= _SAME_START and word[:_SAME_START] in self._starts:
            return True
        if written.rstrip("s").isupper():
            return written.rstrip("s") in self._acronyms
        return is_name and any(
            len(shorter) >= _ABBREVIATION and longer.startswith(shorter)
            for shorter, longer in (sorted((word, name), key=len) for name in self._names)
        )

    @cached_property
    def _names(self) -> set[str]:
        return {name.casefold() for name in re.findall(r"\b[A-Z][a-z]+", self._text)}

    @cached_property
    def _written_short(self) -> set[str]:
        """`UN`, from `UN` or from `U.N.`"""
        dotted = (re.sub(r"\W", "", each).upper() for each in _DOTTED.findall(self._text))
        return {*re.findall(r"\b[A-Z]{2,}\b", self._text), *dotted}

    @cached_property
    def _acronyms(self) -> set[str]:
        """Those, and `UN` from `United Nations`."""
        return self._written_short | {_initials(run[0]) for run in _runs(self._text)}


def words_in(claim: str) -> list[tuple[int, int, bool]]:
    """Each word's start and end, and whether it is a name. A sentence's first word is never known
    to be one."""
    spans = enumerate(word_spans(claim))
    return [(start, end, place > 0 and claim[start].isupper()) for place, (start, end) in spans]


def is_content(word: str, is_name: bool, language: Language) -> bool:
    """`May` and `WHO` are no stop words."""
    return word not in language.stopwords or (is_name and len(word) > 1)


def _runs(text: str) -> list[re.Match[str]]:
    return list(_CAPITALIZED_RUN.finditer(text.replace("The ", "the ")))


def _initials(name: str) -> str:
    return "".join(word[0] for word in re.split("[ -]", name) if word[:1].isupper())
