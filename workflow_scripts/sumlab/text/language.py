"""Words, stems and stop words for a language."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import filterfalse
from pathlib import Path
from typing import Any

from sumlab.text.language_codes import NAMES

_WORD_BYTES = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in bytes(range(256)).lower())
_BEYOND_ASCII = re.compile(r"[^\0-\x7f][^\0-\x7f]*")  # `+` would make the search slower

# Scripts that are written without spaces. Each of their characters is a word.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# The blocks that hold them, which are far faster to search for.
_MAY_BE_UNSPACED = re.compile(r"[^\0-\u0dff\u1a00-\u2e7f]")
# These have a dotted and a dotless i, each with a capital of its own.
_TURKIC = ("tr", "az")
_MOST_REMEMBERED = 2**18
STOP_WORD, BREAK = 0, 1


def words(text: str) -> list[str]:
    """Case-folded runs of letters and digits, in any script."""
    return spaced_words(text).decode().split()


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends, as it is written."""
    return [found.span() for found in _word_pattern().finditer(text)]


def spaced_words(text: str) -> bytes:
    """The `words` in UTF-8, with spaces between them. The slow pattern never sees ASCII."""
    if not text.isascii():
        folded = unicodedata.normalize("NFKC", text).replace("İ", "i").casefold()
        text = _BEYOND_ASCII.sub(lambda run: _with_spaces(run[0]), folded)
    return text.encode().translate(_WORD_BYTES)


@lru_cache(2**14)
def _with_spaces(run: str) -> str:
    """A letter on each side shows whether the run would join its neighbours."""
    return " ".join(_word_pattern().findall(f"a{run}a"))[1:-1]


def single_spaced(text: str) -> str:
    """Most texts are so already. The space is the only printable white space."""
    return text.strip() if "  " not in text and text.isprintable() else " ".join(text.split())


def length(text: str) -> int:
    """A text's words, as budgets and tables count them.

    A piece between spaces is one word. If it holds a script without spaces, it is as many as ROUGE
    finds in it. No piece depends on another, so a summary is as long as its sentences together.
    """
    pieces = text.split()
    if not _has_unspaced_script(text):
        return len(pieces)
    return sum(max(len(words(piece)), 1) if _has_unspaced_script(piece) else 1 for piece in pieces)


def is_longer(text: str, count: int) -> bool:
    """Than so many words. It need not read a long text to its end."""
    return len(text.split(None, count)) > count if text.isascii() else length(text) > count


def first_words(text: str, count: int) -> str:
    """The longest start of a text whose `length` is at most `count`, with its lines intact."""
    # Each piece is a word at least, so the start lies within the first `count` pieces.
    text = text[: len(text) - sum(map(len, text.split(None, count)[count:]))]
    if not _has_unspaced_script(text):
        return text
    ends = range(1, len(text) + 1)
    return text[: bisect_right(ends, count, key=lambda end: length(text[:end]))]


def _has_unspaced_script(text: str) -> bool:
    first = None if text.isascii() else _MAY_BE_UNSPACED.search(text)
    return first is not None and _unspaced_pattern().search(text, first.start()) is not None


def _is_mostly_unspaced(text: str) -> bool:
    """An English sentence that quotes a Chinese word is not."""
    if not _has_unspaced_script(text):
        return False
    return len(_unspaced_pattern().findall(text)) > max(len(text) / 4, 2 * text.count(" "))


class _Remembered(dict[str, Any]):
    """A function's values. Every word goes through it, and `lru_cache` takes twice as long."""

    def __init__(self, function: Callable[[str], Any]) -> None:
        self._function = function

    def __missing__(self, word: str) -> Any:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        value = self[word] = self._function(word)
        return value


class Language:
    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def stopwords(self) -> frozenset[str]:
        # stopwords-iso's English list drops content words such as "results" and "information".
        if self.code == "en":
            return frozenset(Path(__file__).with_name("english.txt").read_text("utf-8").split())
        import stopwordsiso

        return frozenset(map(self.fold, stopwordsiso.stopwords(self.code)))

    @cached_property
    def stemmer(self) -> str | None:
        """Snowball's name for it."""
        import snowballstemmer

        return next(
            (name for name in snowballstemmer.algorithms() if NAMES.get(name) == self.code), None
        )

    @cached_property
    def stem(self) -> Callable[[str], str]:
        """The language's Snowball stemmer; words stay whole where there is none."""
        return _Remembered(self._stem_word).__getitem__ if self.stemmer else str

    @cached_property
    def _stem_word(self) -> Callable[[str], str]:
        if not self.stemmer:
            return str
        import snowballstemmer  # it runs PyStemmer's C code where that is installed

        stemmer = snowballstemmer.stemmer(self.stemmer)
        stemmer.maxCacheSize = 0  # PyStemmer's own cache would cost more than it spares
        return stemmer.stemWord

    def fold(self, text: str) -> str:
        return self._with_dotless_i(text).replace("İ", "i").casefold()

    def words(self, text: str) -> list[str]:
        return words(self._with_dotless_i(text) if self.code in _TURKIC else text)

    def _with_dotless_i(self, text: str) -> str:
        return (
            unicodedata.normalize("NFC", text).replace("I", "ı") if self.code in _TURKIC else text
        )

    def is_foreign(self, text: str) -> bool:
        """Whether a text lacks the language's stop words, which make up a third of most prose."""
        found = self.words(text)
        is_long_enough = len(found) >= 30 or (self.code == "en" and _is_mostly_unspaced(text))
        known = sum(map(self.stopwords.__contains__, found))
        return bool(self.stopwords) and is_long_enough and known < 0.08 * len(found)

    def terms(self, text: str) -> list[str]:
        """The stems of the content words."""
        return list(map(self.stem, filterfalse(self.stopwords.__contains__, self.words(text))))

    def terms_of(self, sentences: Sequence[str]) -> list[list[str]]:
        """Each one's terms, which must not be changed: a text's queries all get the same lists."""
        return _terms_of(self, tuple(sentences))

    def term_keys(self, sentences: Sequence[str]) -> Iterator[int]:
        """For each word, a hash of its term that holds within this process, or `STOP_WORD`.
        `BREAK` stands between two sentences."""
        texts = map(self._with_dotless_i, sentences) if self.code in _TURKIC else sentences
        return map(self._key_of, b" | ".join(map(spaced_words, texts)).split())

    @cached_property
    def _key_of(self) -> Callable[[Any], int]:
        def key_of(spelt: Any) -> int:
            word = spelt.decode()
            if word == "|":
                return BREAK
            return STOP_WORD if word in self.stopwords else hash((self._stem_word(word),))

        return _Remembered(key_of).__getitem__

    @cached_property
    def term_of(self) -> Callable[[str], str | None]:
        return _Remembered(lambda w: None if w in self.stopwords else self.stem(w)).__getitem__


@lru_cache(2)
def _terms_of(language: Language, sentences: tuple[str, ...]) -> list[list[str]]:
    return list(map(language.terms, sentences))


@cache
def language(code: str) -> Language:
    return Language(code)


@cache
def _word_pattern() -> Any:
    import regex

    character = rf"[{_UNSPACED}&&[\p{{L}}\p{{N}}]]\p{{M}}*"
    return regex.compile(rf"{character}|[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+", regex.V1)


@cache
def _unspaced_pattern() -> Any:
    import regex

    return regex.compile(_UNSPACED)
