"""TeX's bitmap fonts, as older PDFs have them. They state no name, no size and no encoding."""

from collections import defaultdict
from itertools import groupby, pairwise
from statistics import fmean, median

from sumlab.reading.papers.pdf.typeface import UNKNOWN, Glyph

# How far a character rises above the baseline, in ems. Times and Computer Modern nearly agree.
_HEIGHTS = {
    **dict.fromkeys("acemnorsuvwxz", 0.445),
    **dict.fromkeys("bdhklBDEFHIKLMNPRTUVWXYZ", 0.685),
    **dict.fromkeys("0123456789", 0.666),
}
_SMALLEST_STATED_SIZE = 2  # in points; a smaller one is that of the font's pixels
# In ems: the least gap between two words, and how far the hook of an f reaches into it.
_SPACE, _OVERHANG = 0.17, 0.07
# What TeX's two encodings for text have where ASCII has something else.
_OT1 = {
    "\x0b": "ff", "\x0c": "fi", "\r": "fl", "\x0e": "ffi", "\x0f": "ffl", "\x10": "ı", "\x12": "`",
    "\x13": "´", "\x14": "ˇ", "\x18": "¸", "\x19": "ß", "\x7f": "¨", "\\": "“", '"': "”", "{": "–",
    "|": "—",
}  # fmt: skip
_T1 = {
    "\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—", "\x1b": "ff", "\x1c": "fi", "\x1d": "fl",
    "\x1e": "ffi", "\x1f": "ffl",
}  # fmt: skip
# Its two fonts for mathematics: the one with the variables, and the one with the signs.
_MATH_ITALIC = {
    ":": ".", ";": ",", "=": "/", "@": "∂",
    **dict(zip(map(chr, range(11, 32)), "αβγδϵζηθικλμνξπρστυϕχ", strict=True)),
}  # fmt: skip
_MATH_SYMBOLS = {
    "\x00": "−", "\x01": "·", "\x02": "×", "\x03": "∗", "\x06": "±", "\x0f": "•", "\x14": "≤",
    "\x15": "≥", "\x18": "∼", "\x19": "≈", "!": "→", "0": "′", "1": "∞", "2": "∈", "6": "\u0338",
    "8": "∀", "9": "∃", "[": "∪", "\\": "∩", "f": "{", "g": "}", "j": "|", "p": "√",
}  # fmt: skip


def restore(glyphs: list[Glyph]) -> None:
    """Gives the glyphs of a whole file's bitmap fonts their sizes, characters and spaces."""
    by_font = defaultdict[str, list[Glyph]](list)
    for glyph in glyphs:
        if glyph.style.is_bitmap:
            by_font[glyph.style.font].append(glyph)
    if not by_font:
        return
    is_all_bitmaps = _are_most(glyphs)
    text_fonts = {
        font for font in _fonts_of_runs(glyphs) & {*by_font} if _are_letters(by_font[font])
    }
    codes = [glyph.text for font in text_fonts for glyph in by_font[font]]
    encoding = _OT1 if codes.count("\x0c") > codes.count("\x1c") else _T1
    stated_size = median(glyph.style.size for glyph in glyphs)
    usual_size = _size(max(by_font.values(), key=len), 10) if is_all_bitmaps else stated_size
    for font, own in by_font.items():
        used = list(dict.fromkeys(glyph.text for glyph in own))
        if _are_renumbered(used):
            table = dict.fromkeys(used, UNKNOWN)
        elif font in text_fonts:
            table = encoding
        else:
            table = _math_encoding(set(used)) if is_all_bitmaps else {}
        size = _size([glyph for glyph in own if glyph.text not in table], usual_size)
        for glyph in own:
            text = table.get(glyph.text, glyph.text)
            glyph.text = text if text.isprintable() else UNKNOWN
            if glyph.style.size < _SMALLEST_STATED_SIZE:
                glyph.style = glyph.style._replace(size=size)
    for before, glyph in pairwise(glyphs):
        if glyph.style.is_bitmap:  # PDFium found its spaces with the stated size
            gap = (glyph.left - before.right) / glyph.style.size
            glyph.follows_a_space = gap + _OVERHANG * before.text.endswith("f") > _SPACE


def are_unreadable(glyphs: list[Glyph]) -> bool:
    """Whether a file's text is in bitmap fonts, and few of their codes are those of letters."""
    return _are_most(glyphs) and not _are_letters([g for g in glyphs if g.style.is_bitmap])


def _are_letters(glyphs: list[Glyph]) -> bool:
    letters = sum(glyph.text.isalpha() and not "\x7f" < glyph.text <= "\xff" for glyph in glyphs)
    return letters >= 0.6 * len(glyphs)


def _are_most(glyphs: list[Glyph]) -> bool:
    return sum(glyph.style.is_bitmap for glyph in glyphs) > len(glyphs) / 2


def _are_renumbered(used: list[str]) -> bool:
    """Some programs number a font's characters in the order in which they are first used."""
    rises = sum(before < code for before, code in pairwise(used))
    return len(used) > 8 and rises > 0.75 * len(used)


def _size(glyphs: list[Glyph], otherwise: float) -> float:
    sizes = [glyph.height / _HEIGHTS[glyph.text] for glyph in glyphs if glyph.text in _HEIGHTS]
    return max(round(median(sizes), 1), 1) if sizes else otherwise


def _math_encoding(codes: set[str]) -> dict[str, str]:
    """Only the font of signs has anything in its first places. An upright font has the brackets."""
    if codes & {"\x00", "\x01"}:
        return _MATH_SYMBOLS
    return {} if codes & set("()+") or not codes & set(":;<>") else _MATH_ITALIC


def _fonts_of_runs(glyphs: list[Glyph]) -> set[str]:
    """Leaves out the fonts for mathematics, which set only a character or two at a time."""
    runs = defaultdict[str, list[int]](list)
    for font, run in groupby(glyphs, lambda glyph: glyph.style.font):
        runs[font].append(len(list(run)))
    return {font for font, lengths in runs.items() if fmean(lengths) >= 4}
