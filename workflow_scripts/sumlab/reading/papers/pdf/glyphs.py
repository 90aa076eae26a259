"""The characters on each page of a PDF, with their places and type, from PDFium."""

import ctypes
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from math import atan2, hypot, pi
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError
from sumlab.reading.contents import check_length
from sumlab.reading.papers.pdf import bitmaps
from sumlab.reading.papers.pdf.typeface import UNKNOWN, Glyph, Style

MAX_PAGES = 500
# TeX draws an accent as a character of its own, over the letter.
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
_ACCENTS = dict(zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", _COMBINING, strict=True))


def read_pages(data: bytes, path: Path) -> tuple[str, list[list[Glyph]]]:
    """With the title that the file's properties give."""
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"{path}: {len(document)} pages, past the limit of {MAX_PAGES}")
            pages, characters, kept_open = [], 0, []
            for page in document:
                characters += page.get_textpage().count_chars()
                check_length(str(path), characters)
                pages.append(_upright(page))
                # A bitmap font goes by its address, which holds only while a page of it is open.
                if any(glyph.style.is_bitmap for glyph in pages[-1]):
                    kept_open.append(page)
            glyphs = [glyph for page in pages for glyph in page]
            if bitmaps.are_unreadable(glyphs):
                raise InputError(
                    f"{path}: its fonts do not say which letters they draw; run OCR on it first"
                )
            bitmaps.restore(glyphs)
            pages = [_with_accents(page) for page in _without_drawings(pages)]
            return document.get_metadata_value("Title"), pages or [[]]
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        raise InputError(f"{path}: a broken or locked PDF ({error})") from error


def _address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents)


def _glyphs(page: Any, own_objects: set[int]) -> Iterator[Glyph]:
    from pypdfium2 import raw

    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    styles: dict[int, Style] = {}
    has_space = False
    for index in range(page.count_chars()):
        code, run = (
            raw.FPDFText_GetUnicode(page.raw, index),
            raw.FPDFText_GetTextObject(page.raw, index),
        )
        is_hyphen = code == 2 and raw.FPDFText_IsHyphen(page.raw, index)  # at the end of a line
        text = "-" if is_hyphen else _character(code)
        if text == " " or not run:
            has_space |= text == " "
            continue
        address = _address(run)
        style = styles.get(address) or styles.setdefault(address, _style(page, index, run))
        if style.is_bitmap and text in ("", UNKNOWN):
            text = chr(min(code, 0x10FFFF))  # `bitmaps` knows what TeX keeps in these places
        if not text:
            continue
        raw.FPDFText_GetLooseCharBox(page.raw, index, box)
        raw.FPDFText_GetCharOrigin(page.raw, index, x, y)
        if style.turns == 0:
            place = x.value, box.right, -y.value
        elif style.turns == 1:
            place = y.value, box.top, x.value
        elif style.turns == 2:
            place = -x.value, -box.left, y.value
        else:
            place = -y.value, -box.bottom, -x.value
        height = page.get_charbox(index)[3] - y.value if style.is_bitmap else 0
        yield Glyph(text, *place, style, has_space, address not in own_objects, height)
        has_space = False


@lru_cache(4096)
def _character(code: int) -> str:
    if code in (0xAD, 0xFFFE):  # soft hyphens
        return "-"
    character = chr(min(code, 0x10FFFF))
    if character in "\r\n\t":
        return ""
    if unicodedata.category(character) in ("Cc", "Cs", "Cn"):
        return UNKNOWN
    # Not all of NFKC, which would turn 10⁶ into 106.
    is_styled_letter = character.isalpha() and code >= 0xFB00
    plain = unicodedata.normalize("NFKC", character) if is_styled_letter else character
    return " " if plain.isspace() else plain


def _style(page: Any, index: int, run: Any) -> Style:
    from pypdfium2 import raw

    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(200)
    raw.FPDFText_GetMatrix(page.raw, index, matrix)
    raw.FPDFText_GetFontInfo(page.raw, index, name, len(name), None)
    size = raw.FPDFText_GetFontSize(page.raw, index) * hypot(matrix.c, matrix.d)
    # A font may be embedded in several subsets, which differ in a prefix or a suffix.
    font = re.sub(r"^[A-Z]{6}\+|\+\w+$", "", name.value.decode(errors="replace"))
    angle = atan2(matrix.b, matrix.a) / (pi / 2)
    is_slanted = not abs(angle - round(angle, 0)) < 0.1  # as a watermark is
    turns = -1 if is_slanted else round(angle) % 4
    if font:
        return Style(font, round(abs(size), 1), turns, is_bitmap=False)
    unnamed = str(_address(raw.FPDFTextObj_GetFont(run)))
    return Style(unnamed, round(abs(size), 1), turns, is_bitmap=True)


def _without_drawings(pages: list[list[Glyph]]) -> list[list[Glyph]]:
    """A figure has labels, and may be cut from a page whose text it hides. But some files have
    every page as one drawing."""
    own = [[glyph for glyph in page if not glyph.is_embedded] for page in pages]
    return own if sum(map(len, own)) > sum(map(len, pages)) / 3 else pages


def _upright(page: Any) -> list[Glyph]:
    """Upright is how most of the page runs. That leaves out a stamp in the margin."""
    own = {_address(each.raw) for each in page.get_objects(max_depth=1)}
    glyphs = list(_glyphs(page.get_textpage(), own))
    turns = max(range(4), key=Counter(glyph.style.turns for glyph in glyphs).__getitem__)
    if page.get_rotation() != 90 * turns:  # PDFium orders the characters as the page is shown
        page.set_rotation(90 * turns)
        glyphs = list(_glyphs(page.get_textpage(), own))
    return [glyph for glyph in glyphs if glyph.style.turns == turns]


def _with_accents(glyphs: list[Glyph]) -> list[Glyph]:
    for at, accent in enumerate(glyphs):
        near = glyphs[max(at - 150, 0) : at + 3] if accent.text in _ACCENTS else []
        if letter := next((glyph for glyph in near if _is_under(glyph, accent)), None):
            marked = letter.text.replace("ı", "i") + _ACCENTS[accent.text]
            letter.text, accent.text = unicodedata.normalize("NFC", marked), ""
            if glyphs[at + 1 : at + 2] == [letter]:
                letter.follows_a_space = accent.follows_a_space
    return [glyph for glyph in glyphs if glyph.text]


def _is_under(letter: Glyph, accent: Glyph) -> bool:
    is_near = letter is not accent and abs(letter.y - accent.y) < letter.style.size / 2
    return (
        is_near
        and letter.text.isalpha()
        and letter.left < (accent.left + accent.right) / 2 < letter.right
    )
