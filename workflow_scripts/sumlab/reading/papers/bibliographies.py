"""The bibliographies of JATS, TEI and HTML, and the links that lead to them."""

from dataclasses import replace
from typing import Any

from sumlab.reading.papers import anchors, roles
from sumlab.reading.papers.entries import Entry, doi_in, from_references, parsed, year_in
from sumlab.reading.papers.html_markup import BIBLIOGRAPHY_CLASS, HEADINGS, names_of
from sumlab.reading.papers.markup import spaced_text, text_of
from sumlab.reading.papers.mathml import local_name

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def of_jats(root: Any) -> list[Entry]:
    """It also puts anchors into the text."""
    listed = root.xpath("//*[local-name()='ref-list']/*[local-name()='ref']")
    places = _places(listed, "id")
    for link in list(root.iter("{*}xref")):
        targets = [places[name] for name in link.get("rid", "").split() if name in places]
        if targets and not link.xpath("ancestor::sup | ancestor::sub | sup"):
            anchors.surround(link, targets)
    for mark in root.xpath("//sup[xref] | //xref/sup[not(ancestor::sup)]"):
        names = " ".join(mark.xpath("xref/@rid | parent::xref/@rid")).split()
        _hide(mark, [places[name] for name in names if name in places])
    return [_jats_entry(str(number), each) for number, each in enumerate(listed, 1)]


def of_tei(root: Any) -> list[Entry]:
    """It also puts anchors into the text."""
    listed = [
        each
        for part in root.iter("{*}listBibl")
        for each in part.iterchildren("{*}biblStruct", "{*}bibl")
    ]
    places = _places(listed, _XML_ID)
    marks: dict[Any, list[int]] = {}
    for link in root.iter("{*}ref"):
        names = link.get("target", "").replace("#", "").split()
        if targets := [places[name] for name in names if name in places]:
            styled = [each for each in link.iterancestors("{*}hi") if "su" in each.get("rend", "")]
            marks.setdefault(styled[-1] if styled else link, []).extend(targets)
    for mark, targets in marks.items():
        anchors.surround(mark, targets)
    return [_tei_entry(str(number), each) for number, each in enumerate(listed, 1)]


def of_html(root: Any) -> list[Entry]:
    """It also keeps the raised marks, as anchors. The other marks stay in the text anyway."""
    listed = _html_items(root)
    places = {**_places(listed, "name"), **_places(listed, "id")}
    for mark in root.xpath("//sup[.//a] | //a[sup][not(ancestor::sup)]"):
        if mark.tag == "sup" or text_of(mark) == "".join(map(text_of, mark.findall("sup"))):
            names = [link.get("href", "").rpartition("#")[2] for link in mark.iter("a")]
            _hide(mark, [places[name] for name in names if name in places])
    entries = from_references([spaced_text(item) for item in listed])
    addresses = (" ".join(item.xpath(".//a/@href")).replace("&", " ") for item in listed)
    return [
        replace(entry, doi=entry.doi or doi_in(address))
        for entry, address in zip(entries, addresses, strict=True)
    ]


def _places(listed: list[Any], attribute: str) -> dict[str, int]:
    named = ((each.get(attribute), at) for at, item in enumerate(listed) for each in item.iter())
    return {name: at for name, at in named if name}


def _hide(mark: Any, targets: list[int]) -> None:
    """The reader then takes the mark itself out."""
    if targets:
        mark.tail = anchors.hidden(targets, text_of(mark)) + (mark.tail or "")


def _first(element: Any, *paths: str) -> str:
    found = (text_of(element.find(".//{*}" + path)) for path in paths)
    return next(filter(None, found), "")


def _jats_entry(number: str, element: Any) -> Entry:
    label = _first(element, "label").strip("[]().") or number
    works = [each for each in element.iter() if local_name(each).endswith("citation")]
    work = works[0] if works else element
    editors = set(work.iterfind(".//{*}person-group[@person-group-type='editor']//{*}surname"))
    names = [name for name in work.iter("{*}surname", "{*}collab") if name not in editors]
    return _entry(
        parsed(label, _printed(work)),
        _first(work, "article-title", "chapter-title", "source"),
        _first(work, "pub-id[@pub-id-type='doi']"),
        tuple(map(text_of, names)),
        _first(work, "year"),
    )


def _tei_entry(number: str, element: Any) -> Entry:
    title = _first(element, "analytic/{*}title", "title")
    names = tuple(text_of(name) for name in element.iterfind(".//{*}author//{*}surname"))
    year = " ".join(date.get("when") or text_of(date) for date in element.iter("{*}date"))[:4]
    printed = _first(element, "note[@type='raw_reference']")
    if not printed and local_name(element) == "bibl":
        printed = spaced_text(element)
    if printed:
        year = year_in(printed) if year_in(printed).startswith(year) else year  # it has the letter
    else:
        venue = _first(element, "monogr/{*}title")
        printed = written(names, year, title, venue if venue != title else "")
    return _entry(parsed(number, printed), title, _first(element, "idno[@type='DOI']"), names, year)


def written(authors: tuple[str, ...], *parts: str) -> str:
    """A reference, for a format that has only its fields."""
    return " ".join(f"{part.rstrip('.')}." for part in (", ".join(authors), *parts) if part)


def _entry(read: Entry, title: str, doi: str, authors: tuple[str, ...], year: str) -> Entry:
    """The fields that are marked count before those that were read from the reference."""
    return replace(
        read,
        title=" ".join(title.split()) or read.title,
        doi=doi_in(doi) or read.doi,
        authors=authors or read.authors,
        year=year_in(year) or read.year,
    )


def _printed(work: Any) -> str:
    """A citation's fields may have neither punctuation nor spaces between them."""
    inline = ("italic", "bold", "sup", "sub", "sc")
    text = work.text or ""
    for part in work:
        is_inline, own = local_name(part) in inline, _printed(part)
        has_no_end = not (part.tail or "").strip() and not own.endswith((".", "?"))
        is_a_field = local_name(part) in ("article-title", "source", "person-group", "year")
        end = "." if is_a_field else "," if local_name(part) == "name" else ""
        text += own if is_inline else f" {own}{end if has_no_end else ''} "
        text += part.tail or ""
    text = " ".join(text.split()).rstrip(",")
    for sign in ".,;:)":
        text = text.replace(f" {sign}", sign)
    return text.replace("( ", "(")


def _html_items(root: Any) -> list[Any]:
    """Those under the heading, or else those of the longest list that is named so."""
    lists = [
        _items_after(h) for h in root.iter(*HEADINGS) if roles.names_a_bibliography(text_of(h))
    ]
    named = [e for e in root.xpath("//*[@class or @id]") if BIBLIOGRAPHY_CLASS.search(names_of(e))]
    lists += [_outermost(list(each.iterdescendants("li", "p", "div"))) for each in named]
    return max(lists, key=lambda items: sum(bool(year_in(text_of(i))) for i in items), default=[])


def _items_after(heading: Any) -> list[Any]:
    following = []
    for element in heading.xpath("following::*"):
        if element.tag in (*HEADINGS, "footer"):
            break
        following += [element] if element.tag in ("li", "p", "div") else []
    return _outermost(following)


def _outermost(blocks: list[Any]) -> list[Any]:
    """The entries are the items of a list, or else paragraphs, or else the innermost divisions."""
    for tag in ("li", "p"):
        own = dict.fromkeys(block for block in blocks if block.tag == tag)
        items = [item for item in own if not any(a in own for a in item.iterancestors(tag))]
        # A menu may follow the entries, in a list of its own.
        if holders := {item.getparent() for item in items if year_in(text_of(item))}:
            return [item for item in items if item.getparent() in holders]
    return [
        b for b in blocks if b.tag == "div" and b.find(".//div") is None and year_in(text_of(b))
    ]
