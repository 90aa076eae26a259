"""Words, stems and stop words for a language."""

import unicodedata
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import filterfalse
from pathlib import Path
from typing import Any

_ASCII_WORDS = bytes(byte if chr(byte).isalnum() else 32 for byte in bytes(range(256)).lower())

STEMMERS = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "es": "spanish", "et": "estonian", "eu": "basque", "fi": "finnish",
    "fr": "french", "ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian",
    "id": "indonesian", "it": "italian", "lt": "lithuanian", "ne": "nepali", "nl": "dutch",
    "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian",
    "sv": "swedish", "ta": "tamil", "tr": "turkish",
}  # fmt: skip


def words(text: str) -> list[str]:
    """Case-folded runs of letters and digits, in any script."""
    if text.isascii():  # the same words, several times as fast
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return _word_pattern().findall(unicodedata.normalize("NFKC", text).casefold())


class Language:
    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def stopwords(self) -> frozenset[str]:
        # stopwords-iso's English list drops content words such as "results" and "information".
        if self.code == "en":
            return frozenset(Path(__file__).with_name("english.txt").read_text("utf-8").split())
        import stopwordsiso

        return frozenset(word.casefold() for word in stopwordsiso.stopwords(self.code))

    @cached_property
    def stem(self) -> Callable[[str], str]:
        """The language's Snowball stemmer; words stay whole where there is none."""
        if self.code not in STEMMERS:
            return str
        import snowballstemmer  # it runs PyStemmer's C code where that is installed

        return lru_cache(2**17)(snowballstemmer.stemmer(STEMMERS[self.code]).stemWord)

    def terms(self, text: str) -> list[str]:
        """The stems of the content words."""
        return list(map(self.stem, filterfalse(self.stopwords.__contains__, words(text))))


@cache
def language(code: str) -> Language:
    return Language(code)


@cache
def _word_pattern() -> Any:
    import regex

    # Scripts written without spaces give one token a character.
    unspaced = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
    character = rf"[{unspaced}&&[\p{{L}}\p{{N}}]]\p{{M}}*"
    return regex.compile(rf"{character}|[[\p{{L}}\p{{M}}\p{{N}}]--{unspaced}]+", regex.V1)
