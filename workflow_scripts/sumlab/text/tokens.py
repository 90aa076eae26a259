"""Texts to token ids: the one tokenizer behind ROUGE, toplines and the genetic algorithm."""

import hashlib
import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.errors import warn
from sumlab.text import porter
from sumlab.text.english_only import check_is_english
from sumlab.text.language import first_words, language
from sumlab.text.word_numbers import number_words

_KEPT = (string.ascii_lowercase + string.digits + "\n").encode()
_PERL_BYTES = bytes(byte if byte in _KEPT else 32 for byte in bytes(range(256)).lower())


class Tokens(NamedTuple):
    ids: Array
    line_starts: Array  # into ids, with one more for the end
    text_starts: Array  # into line_starts, likewise
    vocabulary_size: int

    @property
    def starts(self) -> Array:
        """Where each text starts in `ids`, with one more for the end."""
        return self.line_starts[self.text_starts]


@dataclass(frozen=True)
class Tokenizer:
    """`perl` keeps a-z and 0-9 as ROUGE-1.5.5 does; `unicode` keeps the letters of any script."""

    kind: str = "perl"
    stem: bool = False
    stopwords: frozenset[str] = frozenset()
    max_words: int | None = None
    language: str = "en"
    exceptions: tuple[tuple[bytes, bytes], ...] = field(default=(), repr=False)  # see `wordnet`
    assumes_english: bool = False  # the user has named neither a language nor a kind

    @property
    def signature(self) -> str:
        stemmer = "porter-rouge155"
        if self.kind == "unicode":
            snowball = language(self.language).stemmer
            stemmer = f"snowball-{snowball}" if snowball else "none"
        if self.exceptions:
            stemmer += (
                f"+exceptions#{hashlib.sha256(repr(self.exceptions).encode()).hexdigest()[:8]}"
            )
        digest = hashlib.sha256(" ".join(sorted(self._stopwords)).encode()).hexdigest()[:8]
        return (
            f"tok:{self.kind}|stem:{stemmer if self.stem else 'none'}"
            f"|stop:{digest if self.stopwords else 'none'}|limit:{self.max_words or 'none'}"
        )

    def encode(self, texts: Sequence[str]) -> Tokens:
        """Ids are shared within one call only."""
        buffer = bytearray().join([self._spaced(text) + b"\n\0" for text in texts])
        ids, line_starts, text_starts, words = number_words(np.frombuffer(buffer, np.uint8))
        terms = self.number_terms(words)
        ids = terms[ids]
        if self.stopwords:
            line_starts = np.concatenate([[0], np.cumsum(ids >= 0)])[line_starts]
            ids = ids[ids >= 0]
        return Tokens(ids, line_starts, text_starts, int(terms.max(initial=-1)) + 1)

    def number_terms(self, spaced_words: Array) -> Array:
        """Words with the same stem get the same number, and a stop word gets -1."""
        if self.stem and self.kind == "perl" and not (self.stopwords or self.exceptions):
            return number_words(porter.stems(spaced_words))[0].astype(np.int64)
        words = terms = spaced_words.tobytes().split()
        if self.stem:
            regular = zip(words, self._stems(spaced_words), strict=True)
            terms = [self._irregular.get(word, stem) for word, stem in regular]
        numbers: dict[bytes, int] = {}
        stopwords = self._stopword_bytes
        numbered = [
            -1 if word in stopwords else numbers.setdefault(term, len(numbers))
            for word, term in zip(words, terms, strict=True)
        ]
        return np.array(numbered, np.int64)

    def _stems(self, spaced_words: Array) -> list[bytes]:
        if self.kind == "perl":
            return porter.stems(spaced_words).tobytes().split()
        stem = language(self.language).stem
        return [stem(word.decode()).encode() for word in spaced_words.tobytes().split()]

    def check_language(self, where: object, texts: Iterable[str]) -> None:
        if self.assumes_english:
            check_is_english(where, texts)

    def warn_if_blind(self, name: str, texts: Sequence[str]) -> None:
        for text in texts if self.kind == "perl" else ():
            lost = len(text) - len(text.encode("ascii", "ignore"))
            if 4 * lost > len(text) and any(c.isalpha() and not c.isascii() for c in text):
                warn(
                    f"{name}: few or no tokens are left of a text, as the perl tokenizer keeps "
                    "only a-z and 0-9; if it is not English, name its language"
                )

    def _spaced(self, text: str) -> bytes:
        if self.kind == "perl":
            data = text.encode(errors="replace")
            if self.max_words:
                # As in Perl, only ASCII white space ends a word.
                rest = data.split(None, self.max_words)[self.max_words :]
                data = data[: len(data) - sum(map(len, rest))]
            return data.translate(_PERL_BYTES)
        if self.max_words:
            text = first_words(text, self.max_words)
        words = language(self.language).words
        return "\n".join([" ".join(words(line)) for line in text.split("\n")]).encode()

    @cached_property
    def _stopwords(self) -> set[str]:
        return set(map(language(self.language).fold, self.stopwords))

    @cached_property
    def _stopword_bytes(self) -> set[bytes]:
        return {word.encode() for word in self._stopwords}

    @cached_property
    def _irregular(self) -> dict[bytes, bytes]:
        return dict(self.exceptions)
