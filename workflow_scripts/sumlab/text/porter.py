"""Porter's stemmer as ROUGE-1.5.5 applies it, compiled, on lower-case ASCII bytes.

A word is changed where it stands, which it never outgrows. `end` is its length so far.
"""

import numpy as np

from sumlab.core.compiling import call, helper, kernel
from sumlab.core.documents import Array

_STEP2 = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "bli": "ble", "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize",
    "ation": "ate", "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful",
    "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble", "logi": "log",
}  # fmt: skip
_STEP3 = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}  # fmt: skip
_STEP4 = dict.fromkeys([
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ou", "ism", "ate", "iti",
    "ous", "ive", "ize",
], "")  # fmt: skip
# Each step, with the measure that a stem must exceed. ROUGE's step 4 is three steps, so more than
# one suffix can go.
_STEPS = [
    (_STEP2, 0),
    (_STEP3, 0),
    (_STEP4, 1),
    ({"ment": ""}, 1),
    ({"ent": "", "sion": "s", "tion": "t"}, 1),
]


def _code(letters: str) -> int:
    """Up to seven letters as one number, so that a suffix takes one comparison."""
    return int.from_bytes(letters.encode())


# A row for each rule, the longest suffixes of a step first.
_RULES = np.array(
    [
        (step, measure, _code(suffix), len(suffix), _code(rules[suffix]), len(rules[suffix]))
        for step, (rules, measure) in enumerate(_STEPS)
        for suffix in sorted(rules, key=len, reverse=True)
    ]
)
_STEP, _MEASURE, _SUFFIX, _SUFFIX_LENGTH, _REPLACEMENT, _REPLACEMENT_LENGTH = range(6)
_ION_STEP = len(_STEPS) - 1
_IS_VOWEL = np.isin(range(256), list(b"aeiou"))
_SPACE, _E, _I, _L, _S, _W, _X, _Y, _Z = b" eilswxyz"
_SSES, _IES, _SS, _EED, _ED, _ING, _AT, _BL, _IZ, _LL = map(
    _code, ["sses", "ies", "ss", "eed", "ed", "ing", "at", "bl", "iz", "ll"]
)


def stems(words: Array) -> Array:
    """A space follows each word, and spaces take the place of what is cut off."""
    return call(_stems, words, seconds=1e-5 * len(words))


@kernel
def _stems(words: Array) -> Array:
    text, start = words.copy(), 0
    for space in range(len(text)):
        if text[space] == _SPACE:
            if space - start > 3:
                for at in range(start + _stem(text[start:space]), space):
                    text[at] = _SPACE
            start = space + 1
    return text


@helper
def _stem(word: Array) -> int:
    end = len(word)
    if _last(word, end, 4) == _SSES or _last(word, end, 3) == _IES:
        end -= 2
    elif word[end - 1] == _S and _last(word, end, 2) != _SS:
        end -= 1
    end = _without_verb_ending(word, end)
    if word[end - 1] == _Y and _shape(word, end - 1)[0]:
        word[end - 1] = _I
    end = _without_suffixes(word, end)
    if word[end - 1] == _E:
        measure = _shape(word, end - 1)[1]
        if measure > 1 or (measure == 1 and not _is_short_syllable(word, end - 1)):
            end -= 1
    if _last(word, end, 2) == _LL and _shape(word, end)[1] > 1:
        end -= 1
    return end


@helper
def _without_verb_ending(word: Array, end: int) -> int:
    if _last(word, end, 3) == _EED:
        return end - 1 if _shape(word, end - 3)[1] else end
    if _last(word, end, 2) != _ED and _last(word, end, 3) != _ING:
        return end
    base = end - 2 if _last(word, end, 2) == _ED else end - 3
    if not _shape(word, base)[0]:
        return end
    last = word[base - 1]
    if base > 1 and last == word[base - 2] and not (_IS_VOWEL[last] or last in (_Y, _L, _S, _Z)):
        return base - 1
    if _last(word, base, 2) in (_AT, _BL, _IZ) or _is_short_syllable(word, base):
        word[base] = _E
        return base + 1
    return base


@helper
def _without_suffixes(word: Array, end: int) -> int:
    """Of each step, only the first rule whose suffix the word has is tried."""
    tried, tail = -1, _last(word, end, 7)
    for row in range(len(_RULES)):
        step, length = _RULES[row, _STEP], _RULES[row, _SUFFIX_LENGTH]
        last_letters = tail & ((1 << 8 * length) - 1)
        if step == tried or last_letters != _RULES[row, _SUFFIX]:
            continue
        tried, base = step, end - length
        # The s or t before -ion counts as part of the stem.
        if _shape(word, end - 3 if step == _ION_STEP else base)[1] > _RULES[row, _MEASURE]:
            end = base + _RULES[row, _REPLACEMENT_LENGTH]
            for at in range(base, end):
                word[at] = (_RULES[row, _REPLACEMENT] >> 8 * (end - 1 - at)) & 255
            tail = _last(word, end, 7)
    return end


@helper
def _last(word: Array, end: int, count: int) -> int:
    """The `_code` of the last letters."""
    code = 0
    for at in range(max(end - count, 0), end):
        code = code << 8 | np.int64(word[at])  # type: ignore[assignment]
    return code


@helper
def _shape(word: Array, end: int) -> tuple[bool, int]:
    """Whether there is a vowel, and Porter's measure: how often a consonant follows a vowel."""
    has_vowel, after_vowel, measure = False, False, 0
    for at in range(end):
        is_vowel = _IS_VOWEL[word[at]] or (word[at] == _Y and at > 0 and not after_vowel)
        measure += after_vowel and not is_vowel
        has_vowel, after_vowel = has_vowel or is_vowel, is_vowel
    return has_vowel, measure


@helper
def _is_short_syllable(word: Array, end: int) -> bool:
    """Consonants, one vowel, and one consonant other than w, x or y."""
    if end < 3 or _IS_VOWEL[word[0]] or word[end - 1] in (_W, _X):
        return False
    at = 1
    while at < end and not (_IS_VOWEL[word[at]] or word[at] == _Y):
        at += 1
    return at == end - 2 and not (_IS_VOWEL[word[end - 1]] or word[end - 1] == _Y)
