"""English is scored by the letters a to z alone. Any other language must be named."""

import re
from collections.abc import Iterable
from itertools import chain, islice
from unicodedata import normalize

from sumlab.core.errors import InputError

# Frequent in English, and rare in the other languages with Latin letters.
_ENGLISH = re.compile(r"\b(the|and|of|with|that|from|has|have|were|this|which|its|his)\b", re.I)
_WORD = re.compile(r"[^\W\d_]+")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
# A Greek letter that is a symbol, as in μg.
_SYMBOL = re.compile(r"[A-Za-z]*[Α-ω][A-Za-z]*")


def check_is_english(where: object, texts: Iterable[str]) -> None:
    """Refuses texts that would lose their letters, unless it is only a few names and loans."""
    lost, example, texts = 0, "", list(texts)
    for text in filter(_may_lose_letters, texts):
        own_english = _ENGLISH.search(text) is not None
        words = _WORD.findall(normalize("NFKC", text))
        if words and _has_nothing_to_score(text, words):
            _refuse(where, words[0])
        own_lost = _with_other_letters(words, is_english=own_english)
        if not own_english and sum(map(len, own_lost)) > max(sum(map(len, words)) / 2, 12):
            _refuse(where, own_lost[0])  # one such text is enough
        lost += len(own_lost)
        example = next(filter(None, chain([example], own_lost)), "")
    english = chain.from_iterable(map(_ENGLISH.finditer, texts))
    if lost > sum(1 for _ in islice(english, lost)):  # counting them all would take long
        _refuse(where, example)


def _may_lose_letters(text: str) -> bool:
    """Most English texts are settled at a glance, even with curly quotes and dashes."""
    if text.isascii():
        return False
    others = "".join(_BEYOND_ASCII.findall(normalize("NFKC", text)))
    return bool(_WORD.search(others)) or not re.search("[A-Za-z]", text)


def _has_nothing_to_score(text: str, words: list[str]) -> bool:
    """However short it is. A formula such as α = 0.05 still has its figures."""
    is_a_formula = re.search("[0-9]", text) and all(map(_SYMBOL.fullmatch, words))
    return not (re.search("[A-Za-z]", text) or is_a_formula)


def _with_other_letters(words: list[str], is_english: bool) -> list[str]:
    """Without names such as Beyoncé, where the text around them could be English."""
    found = [word for word in words if not word.isascii() and not _SYMBOL.fullmatch(word)]
    has_plain_words = any(word.isascii() and word.islower() for word in words)
    could_be_english = is_english or len(words) == 1 or (has_plain_words and len(words) < 30)
    return [word for word in found if not (could_be_english and _is_a_latin_name(word))]


def _is_a_latin_name(word: str) -> bool:
    return word[0].isupper() and any(map(str.isascii, word))


def _refuse(where: object, word: str) -> None:
    raise InputError(
        f"{where}: this does not look like English, which is scored by the letters a to z alone; "
        f"'{word[:30]}' would lose some. Name its `language`, or use --language; `en` goes on"
    )
