"""What a piece of a paper is, by its words alone: a heading, a caption, a note or prose."""

import re
import unicodedata

ABSTRACT = "Abstract"
_NUMBER = r"[\d.# ]{0,8}|[IVX]+\. "
_ABSTRACT = re.compile(r"abstract|résumé|zusammenfassung|resumen|resumo", re.IGNORECASE)
_BIBLIOGRAPHY = re.compile(
    rf"(?:{_NUMBER})(references?( list| and notes| cited)?|bibliogra(phy|phie|f[ií]a)|références"
    r"|(works|literature) cited|literatur(verzeichnis)?|refer[eê]ncias|referanser):?",
    re.IGNORECASE,
)
_BACK_MATTER = (
    r"acknowledge?ments?|authors?['’]?s?['’]? (contributions?|information|details)|funding"
    r"|(declaration of )?(competing|conflicts? of) interests?( statement)?|disclosures?"
    r"|data availability( statement)?|(supporting|supplementary) (information|materials?|data)"
    r"|additional files?|footnotes"
)
_BACK_MATTER_HEADING = re.compile(rf"(?:{_NUMBER})(?:{_BACK_MATTER})[.:]?", re.IGNORECASE)
_NOTE = re.compile(
    r"(?i:(key ?words|index terms|citation|(academic )?editor|received|accepted|published|copyright"
    rf"|correspondence|abbreviations|{_BACK_MATTER}) ?[:—])|©|Key ?words [A-Z]"
)
_CAPTION = re.compile(
    r"(?i:(supplementary )?(figure|fig\.?|table|scheme)) ?[A-Z]?[\dIVX]+(\.\d+)?"
    r"( ?[:.|]\s+\S|\s+[A-Z]|\.?$)"
)
HEADING = re.compile(
    r"#+ .{1,80}|\d\d?(\.\d+)*\.? +[A-Z][^\s.!?]*( [^\s.!?]+){0,4}"
    r"|(?i:abstract|introduction|related work|methods?|results|discussion|conclusions?):?"
)
APPENDIX = re.compile(
    r"([A-Z]\.? )?(Appendi(x|ces)|APPENDI(X|CES)|Supplementary Material)\b.{0,60}"
)
_OF_AN_ENTRY = re.compile(r"\b(19|20)\d\d[a-z]?\b|\b(pp?|vol)\. ?\d|doi|https?:|\d[–-]\d|[A-Z]\.,")
_AUTHOR_WITH_INITIALS = re.compile(r"[a-z],? [A-Z]\.? ?[A-Z]?\.?, ")


def is_abstract(heading: str) -> bool:
    """It may be letter-spaced."""
    return bool(_ABSTRACT.fullmatch("".join(heading.split()).strip("#:.—–-")))


def names_a_bibliography(heading: str) -> bool:
    return bool(_BIBLIOGRAPHY.fullmatch(heading)) and not heading.islower()


def is_bibliography(heading: str, text: str) -> bool:
    """A section on references is not one."""
    start = text[:1500]
    words = " ".join(word for word in start.split() if word[0].isalpha())
    has_entries = _OF_AN_ENTRY.search(start) and lower_case_share(words) < 0.7
    return names_a_bibliography(heading) and bool(has_entries)


def opens_an_entry(text: str, following: str) -> bool:
    """Whether a line of a bibliography holds an entry's authors, rather than a heading."""
    is_dated = re.match(r"\(?(19|20)\d\d", following) or re.search(r"(19|20)\d\d\w?\)?\.", text)
    return bool(is_dated or _AUTHOR_WITH_INITIALS.search(text)) or text.endswith((",", "."))


def is_back_matter(heading: str) -> bool:
    return bool(_BACK_MATTER_HEADING.fullmatch(heading))


def is_named_heading(text: str) -> bool:
    if is_abstract(text) or names_a_bibliography(text) or is_back_matter(text):
        return not text.islower() or " " in text
    is_list_item = re.match(r"\d+\. ", text) and len(text.split()) > 3
    return not (text[:1] == "#" or text.islower() or is_list_item) and bool(HEADING.fullmatch(text))


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))


def is_note(text: str) -> bool:
    """Keywords, dates and the like, under a label."""
    return bool(_NOTE.match(text))


def is_prose(text: str) -> bool:
    """Unlike names, addresses, menus and entries, most of its words are in lower case."""
    has_an_end = re.search(r"[.!?。](\W|$)", text) is not None
    return len(text) >= 120 and has_an_end and lower_case_share(text) >= 0.55


def lower_case_share(text: str) -> float:
    words = text.split()
    return sum(word[0].isalpha() and not word[0].isupper() for word in words) / max(len(words), 1)


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text).lower()))
