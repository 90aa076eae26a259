"""Texts to token ids: the one tokenizer behind ROUGE, toplines and the genetic algorithm."""

import hashlib
import string
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import njit

from sumlab.core.documents import Array
from sumlab.text import porter
from sumlab.text.language import first_words, language

_KEPT = (string.ascii_lowercase + string.digits + "\n").encode()
_PERL_BYTES = bytes(byte if byte in _KEPT else 32 for byte in bytes(range(256)).lower())
_SPACE, _LINE_END, _TEXT_END = 32, 10, 0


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
        buffer = b"".join([self._spaced(text) + b"\n\0" for text in texts])
        ids, line_starts, text_starts, spans = _number_words(np.frombuffer(buffer, np.uint8))
        stopwords = {word.encode() for word in self._stopwords}
        numbers: dict[bytes, int] = {}
        term = self._stemmed if self.kind == "unicode" else porter.stem
        irregular = self._irregular
        terms = [
            -1
            if (word := buffer[start:end]) in stopwords
            else numbers.setdefault(
                (irregular.get(word) or term(word)) if self.stem else word, len(numbers)
            )
            for start, end in spans.tolist()
        ]
        ids = np.array(terms, np.int64)[ids]
        if stopwords:
            line_starts = np.concatenate([[0], np.cumsum(ids >= 0)])[line_starts]
            ids = ids[ids >= 0]
        return Tokens(ids, line_starts, text_starts, len(numbers))

    def warn_if_blind(self, name: str, texts: Sequence[str]) -> None:
        for text in texts if self.kind == "perl" else ():
            lost = len(text) - len(text.encode("ascii", "ignore"))
            if 4 * lost > len(text) and any(c.isalpha() and not c.isascii() for c in text):
                warnings.warn(
                    f"{name}: few or no tokens are left of a text, as the perl tokenizer keeps "
                    "only a-z and 0-9; name the language, or use the unicode tokenizer",
                    stacklevel=2,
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
    def _irregular(self) -> dict[bytes, bytes]:
        return dict(self.exceptions)

    def _stemmed(self, word: bytes) -> bytes:
        return language(self.language).stem(word.decode()).encode()


@njit(cache=True)
def _number_words(buffer: Array) -> tuple[Array, Array, Array, Array]:
    """Number the distinct words by their 64-bit FNV hash, and say where each first stands."""
    ids = np.empty(len(buffer) // 2 + 1, np.int32)
    spans = np.empty((len(ids), 2), np.int64)
    hashes = np.empty(len(ids), np.uint64)
    slots = np.full(1 << 15, -1, np.int32)
    line_starts, text_starts = [0], [0]
    count = distinct = at = 0
    while at < len(buffer):
        if buffer[at] <= _SPACE:
            if buffer[at] == _LINE_END and count > line_starts[-1]:
                line_starts.append(count)
            elif buffer[at] == _TEXT_END:
                text_starts.append(len(line_starts) - 1)
            at += 1
            continue
        start, code = at, np.uint64(14695981039346656037)
        while buffer[at] > _SPACE:
            code = (code ^ np.uint64(buffer[at])) * np.uint64(1099511628211)
            at += 1
        slot = _slot_of(code, slots, hashes)
        if slots[slot] < 0:
            slots[slot], hashes[distinct] = distinct, code
            spans[distinct, 0], spans[distinct, 1] = start, at
            distinct += 1
        ids[count] = slots[slot]
        count += 1
        if 2 * distinct > len(slots):
            slots = np.full(4 * len(slots), -1, np.int32)
            for word in range(distinct):
                slots[_slot_of(hashes[word], slots, hashes)] = word
    return ids[:count], np.array(line_starts), np.array(text_starts), spans[:distinct]


@njit(cache=True, inline="always")
def _slot_of(code: int, slots: Array, hashes: Array) -> int:
    slot = int(np.int64(code >> np.uint64(20))) & (len(slots) - 1)
    while slots[slot] >= 0 and hashes[slots[slot]] != code:
        slot = (slot + 1) & (len(slots) - 1)
    return slot
