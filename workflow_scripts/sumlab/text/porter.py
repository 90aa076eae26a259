"""Porter's stemmer as ROUGE-1.5.5 applies it, on lower-case ASCII bytes."""

import re

_STEP2 = {
    b"ational": b"ate", b"tional": b"tion", b"enci": b"ence", b"anci": b"ance", b"izer": b"ize",
    b"bli": b"ble", b"alli": b"al", b"entli": b"ent", b"eli": b"e", b"ousli": b"ous",
    b"ization": b"ize", b"ation": b"ate", b"ator": b"ate", b"alism": b"al", b"iveness": b"ive",
    b"fulness": b"ful", b"ousness": b"ous", b"aliti": b"al", b"iviti": b"ive", b"biliti": b"ble",
    b"logi": b"log",
}  # fmt: skip
_STEP3 = {
    b"icate": b"ic", b"ative": b"", b"alize": b"al", b"iciti": b"ic", b"ical": b"ic", b"ful": b"",
    b"ness": b"",
}  # fmt: skip
_STEP4 = dict.fromkeys(
    b"al ance ence er ic able ible ant ement ou ism ate iti ous ive ize".split(), b""
)
# Suffix tables with the measure that the stem must exceed. ROUGE's step 4 is three steps, so
# more than one suffix can go; the third, -ent or -ion, is in `stem`.
_STEPS = [
    (tuple(sorted(table, key=len, reverse=True)), table, measure)
    for table, measure in ((_STEP2, 0), (_STEP3, 0), (_STEP4, 1), ({b"ment": b""}, 1))
]
_SHAPES = bytes(ord("v" if b in b"aeiou" else "y" if b == ord("y") else "c") for b in range(256))
_SHORT_SYLLABLE = re.compile(rb"[^aeiou][^aeiouy]*[aeiouy][^aeiouwxy]")


def _shape(word: bytes) -> bytes:
    """`c` for each consonant and `v` for each vowel; y is a vowel after a consonant."""
    shape = word.translate(_SHAPES)
    while (at := shape.find(b"y")) >= 0:
        shape = shape.replace(b"y", b"v" if shape[at - 1 : at] == b"c" else b"c", 1)
    return shape


def _measure(word: bytes) -> int:
    return _shape(word).count(b"vc")


def stem(word: bytes) -> bytes:
    if len(word) <= 3:
        return word
    if word.endswith(b"s"):
        if word.endswith((b"sses", b"ies")):
            word = word[:-2]
        elif not word.endswith(b"ss"):
            word = word[:-1]
    if word.endswith((b"ed", b"ing")):
        word = _without_verb_ending(word)
    if word.endswith(b"y") and b"v" in _shape(word[:-1]):
        word = word[:-1] + b"i"
    for suffixes, table, measure in _STEPS:
        if word.endswith(suffixes):
            for suffix in suffixes:
                if word.endswith(suffix):
                    break
            if _measure(word[: -len(suffix)]) > measure:
                word = word[: -len(suffix)] + table[suffix]
    if word.endswith((b"ent", b"sion", b"tion")) and _measure(word[:-3]) > 1:
        word = word[:-3]
    if word.endswith(b"e"):
        measure = _measure(word[:-1])
        if measure > 1 or (measure == 1 and not _SHORT_SYLLABLE.fullmatch(word[:-1])):
            word = word[:-1]
    return word[:-1] if word.endswith(b"ll") and _measure(word) > 1 else word


def _without_verb_ending(word: bytes) -> bytes:
    if word.endswith(b"eed"):
        return word[:-1] if _measure(word[:-3]) else word
    base = word[:-2] if word.endswith(b"ed") else word[:-3]
    if b"v" not in _shape(base):
        return word
    if base.endswith((b"at", b"bl", b"iz")):
        return base + b"e"
    if base[-1:] == base[-2:-1] and base[-1] not in b"aeiouylsz":
        return base[:-1]
    return base + b"e" if _SHORT_SYLLABLE.fullmatch(base) else base
