"""The entries of a bibliography, and what can be read from one as it is printed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

YEAR = r"(?:1[6-9]|20)\d\d"
# It opens an entry: [12], [Och99], (12), 12. or a bare 12.
LABEL = re.compile(
    r"\[ ?(?P<bracketed>[^\[\]]{1,40}?) ?\]\s*"
    r"|\(?(?P<number>\d{1,3})(?:[.)]\s*|\s+)(?=[^\W\d_]|[\"“])"
)
_YEAR_OF_AN_ENTRY = re.compile(rf"(?<![\d/–-])(?<!\d[.:])({YEAR}[a-z]?)(?![\w/]|\.\d|[–-]\d)")
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]+")
# A full stop after an initial ends no list of authors, unless the initials follow the surname.
_END_OF_AUTHORS = re.compile(
    rf"\(?\b{YEAR}[a-z]?\b\)?|[\"“]|:\s"
    r"|(?<=[^\W\d_]{2})(?<!\b[JS]r|\bSt|\b[CPT]h)\.\s(?![A-Z]\. )"
    r"|(?<=[a-z] [A-Z])\.\s(?=\w+ [a-z]|\w+-)(?!\w+ (?:and|et|van|von|de)\b)"
    r"|(?<=[A-Z]\.)\s(?=[\w-]+ [a-z])(?![\w-]+ (?:and|et|im|van|von|de[rnl]?)\b)(?=[A-Z])"
)
_BETWEEN_AUTHORS = re.compile(r"[,;&]|\b(?:and|und|et)\b|(?<=[a-z]{2})\. ")
_NO_NAME = re.compile(r"al|eds?|editors?|Eds?|[JS]r|[A-Z]{1,3}|[CPT]h|(?:[A-Z]-)?[A-Za-z]")
_NAME_PART = re.compile(r"[^\W\d_](?:[^\W\d_]|['’`´¨˜ˇ¸\u0300-\u036f-])*")
_END_OF_TITLE = re.compile(r"(?<=\w\w|.[)\]])\.(?:\s|$)|(?<=[?!])\s|[,.]?[\"”]|, [Ii]n:? [A-Z]")
_OPENS_WITH_AUTHORS = re.compile(
    r"(?:(?:(?:van|von|de[rnl]?) )*[A-ZÀ-Þ][^\s,.]*+ ?){1,4}(?:[,.]|and |& |\(|et al)"
)


@dataclass(frozen=True)
class Entry:
    """One work in a bibliography. What is not known is empty."""

    key: str  # its label or its number, or LaTeX's key
    reference: str  # as printed
    title: str = ""
    doi: str = ""
    authors: tuple[str, ...] = ()  # surnames
    year: str = ""  # with its letter, as in 2020a


def doi_in(text: str) -> str:
    found = _DOI.search(text)
    doi = found[0].rstrip(".,;]}").lower() if found else ""
    return doi.rstrip(").") if doi.count(")") > doi.count("(") else doi


def year_in(text: str) -> str:
    found = _YEAR_OF_AN_ENTRY.search(text)
    return found[1] if found else ""


def parsed(key: str, reference: str) -> Entry:
    """Styles differ too much for this to be exact, so a paper is matched to the whole reference."""
    reference = " ".join(reference.split())
    end = _END_OF_AUTHORS.search(reference)
    authors, rest = (reference[: end.start()], reference[end.end() :]) if end else ("", reference)
    rest = re.sub(rf"^[\s.,:)]*(?:\(?{YEAR}[a-z]?\)?[.,:]?)?[\s\"“]*", "", rest)
    title = _END_OF_TITLE.split(rest, maxsplit=1)[0]
    return Entry(key, reference, title, doi_in(reference), _surnames(authors), year_in(reference))


def from_references(references: Sequence[str]) -> list[Entry]:
    """An entry without a label has its place in the list as its key."""
    labels = [LABEL.match(reference) for reference in references]
    are_labelled = sum(map(bool, labels)) > len(references) / 2
    return [
        parsed(label["bracketed"] or label["number"], reference[label.end() :])
        if label and are_labelled
        else parsed("" if are_labelled else str(number), reference)
        for number, (label, reference) in enumerate(zip(labels, references, strict=True), 1)
    ]


def labelled_starts(lines: Sequence[str]) -> list[int]:
    """The lines that open an entry with its label, if the list has labels. A bare number must be
    the next one, since a wrapped line may start with a volume or a page."""
    starts, last = list[int](), 0
    for at, line in enumerate(lines):
        if not (label := LABEL.match(line)):
            continue
        if label["number"] and last < int(label["number"]) <= last + 2:
            starts.append(at)
            last = int(label["number"])
        elif not last and re.search(r"\d", label["bracketed"] or ""):
            starts.append(at)
    is_a_list = bool(starts) and starts[0] < 3 and (len(starts) > 1 or len(lines) < 6)
    return starts if is_a_list else []


def opens_an_entry(entry_so_far: str, line: str) -> bool:
    """By the words alone, for a list that has no labels and no indents."""
    is_complete = year_in(entry_so_far) and re.search(r"[.\d)]$|https?:\S+$", entry_so_far)
    has_a_title = not re.search(rf"^\D*{YEAR}[a-z]?\)?\.?$", entry_so_far)
    is_a_venue = re.match(r"(In|Proc\w*|Journal|Technical|Ph\.?D|Association)\b", line)
    return bool(is_complete and has_a_title and _OPENS_WITH_AUTHORS.match(line) and not is_a_venue)


def references_in(lines: Sequence[str]) -> list[str]:
    """From the lines of a bibliography in plain text, where one entry may take several."""
    labelled, references = set(labelled_starts([line for line in lines if line])), list[str]()
    follows_a_gap, count = True, 0
    for line in lines:
        if line:
            is_first = follows_a_gap or opens_an_entry(references[-1], line)
            if not references or (count in labelled if labelled else is_first):
                references.append(line)
            else:
                references[-1] += f" {line}"
            count += 1
        follows_a_gap = not line
    return references


def _surnames(authors: str) -> tuple[str, ...]:
    if authors.replace("and", "").replace("et al", "").isupper():  # LEE would pass for initials
        authors = re.sub(r"\w{3,}", lambda word: word[0].title(), authors).replace("And ", "and ")
    pieces = [_NAME_PART.findall(piece) for piece in _BETWEEN_AUTHORS.split(authors)]
    # As in `Smith, John, and Ann Lee`, where John is no second author.
    is_inverted = len(pieces[0]) == 1 and authors.strip().startswith(f"{pieces[0][0]},")
    if is_inverted:
        del pieces[1:2]
    names = ([word for word in piece if not _NO_NAME.fullmatch(word)] for piece in pieces)
    return tuple(words[-1] for words in names if words)
