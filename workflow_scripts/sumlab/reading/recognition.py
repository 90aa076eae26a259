"""Which columns of a table hold the documents and the references, where the user has not said.

A usual name is trusted unless the cells, or another column, speak against it. Where two readings
remain, the table is refused.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product

from sumlab.core.errors import InputError
from sumlab.reading.columns import Record, option_for
from sumlab.reading.records import texts

# A table is judged by this many of its first records.
SAMPLE = 50
LONGEST_LABEL = 5  # in words, as in "The Sydney Morning Herald"
# A name such as `summary length` is that of a column about texts, not of texts.
ABOUT_TEXTS = re.compile(
    r"\b(ids?|len(gth)?|count|scores?|ratings?|tokens|words|time|date|author|type|lang(uage)?)\d*\b"
)
_SURE_REFERENCES = re.compile(r"(references?)[ .-]?\d*")
_OTHER_REFERENCES = re.compile(
    r"(gold|ref(erence)?s?|ground truth)( summar(y|ies)| text)?|(human|target|true) summar(y|ies)"
)
_BLANK: tuple[object, ...] = (None, "", [])
_ENDS_A_SENTENCE = re.compile(r"[.!?。！？؟।…][\"”’)]?\s*$")


class FirstRecords:
    """The start of a table, from which its columns are recognized."""

    def __init__(self, records: Sequence[Record], where: object) -> None:
        self.records, self.where = records, where
        names = dict.fromkeys(name for record in records for name in record)
        self.columns = [name for name in names if self.cells(name)]

    def cells(self, column: str) -> list[object]:
        """Those that are not blank."""
        return [r[column] for r in self.records if r.get(column) not in _BLANK]

    def holds_numbers(self, column: str) -> bool:
        return all(map(is_number, self.cells(column)))

    def holds_prose(self, column: str) -> bool:
        """Unlike numbers, names and addresses."""
        return any(_is_prose(text) for cell in self.cells(column) for text in _texts_in(cell))

    def holds_phrases(self, column: str) -> bool:
        """Unlike numbers and class labels. A summary may be as short as a headline."""
        found = (text for cell in self.cells(column) for text in _texts_in(cell))
        return any(" " in text.strip() or _is_prose(text) for text in found)

    def size(self, column: str) -> int:
        return sum(len(text) for cell in self.cells(column) for text in _texts_in(cell))

    def meet(self, one: str, other: str) -> bool:
        """Whether some record has both."""
        return any(all(r.get(name) not in _BLANK for name in (one, other)) for r in self.records)

    def differ(self, one: str, other: str) -> bool:
        """Whether some record has both, with other letters."""
        pairs = ((_letters(r.get(one)), _letters(r.get(other))) for r in self.records)
        return any(first and second and first != second for first, second in pairs)

    def two_readings(self, what: str, field: str, one: str, other: str) -> InputError:
        return InputError(
            f"{self.where}: {what} could be under '{one}' or '{other}'; name the right one with "
            f"{option_for(field)}"
        )


def not_the_text(
    sample: FirstRecords, usual: Sequence[str], taken: Collection[str], is_optional: bool
) -> set[str]:
    """Those of the usual names that do not hold this table's documents.

    `taken` has the columns of the other fields. A table of references may have no documents.
    """
    found = [name for name in usual if name in sample.columns and name not in taken]
    prose = list(filter(sample.holds_prose, found))
    for one, other in combinations(prose, 2):
        if sample.differ(one, other):
            raise sample.two_readings("the documents", "text", one, other)
    # `source` is as often where a text is from as the text itself.
    doubted = [name for name in found if name not in prose or name == "source"]
    doubted = [
        name for name in doubted if not any(sample.meet(name, p) for p in prose if p != name)
    ]
    free = [name for name in sample.columns if name not in found and name not in taken]
    for name, other in product(doubted, filter(sample.holds_prose, free)):
        is_far_longer = sample.size(other) > 2 * sample.size(name)
        if sample.meet(name, other) and (name not in prose or is_far_longer):
            raise sample.two_readings("the documents", "text", name, other)
    labels = [name for name in doubted if not sample.holds_numbers(name)]
    kept = prose + [name for name in labels if not is_optional or name in ("text", "sentences")]
    if found and not kept and not is_optional:
        raise InputError(
            f"{sample.where}: expected a text under '{found[0]}', but it holds numbers; name the "
            f"right column with {option_for('text')}"
        )
    return set(usual).intersection(taken) | set(found).difference(kept)


def not_the_references(
    sample: FirstRecords, found: Sequence[str], taken: Collection[str], has_text: bool
) -> set[str]:
    """Those of the columns with a usual name, `found`, that do not hold the references."""
    kept = [name for name in found if name in sample.columns and name not in taken]
    kept = [name for name in kept if not sample.holds_numbers(name)]
    kept = list(filter(sample.holds_phrases, kept)) or kept
    if sure := list(filter(_SURE_REFERENCES.fullmatch, kept)):
        return set(found).difference(sure)  # beside these, a `summary` is a system's
    # An abstract is the reference of a text that has no other.
    kept = [name for name in kept if _unnumbered(name) != "abstract"] or kept * has_text
    rivals = [
        name
        for name in sample.columns
        if _OTHER_REFERENCES.fullmatch(_unnumbered(name)) and name not in taken
    ]
    for one in kept:
        for other in (*kept, *filter(sample.holds_phrases, rivals)):
            if _unnumbered(one) != _unnumbered(other) and sample.differ(one, other):
                raise sample.two_readings("the references", "summaries", one, other)
    # A column that is blank so far may be filled further down.
    blank = {name for name in found if name not in sample.columns and name != "abstract"}
    return set(found).difference(kept, blank.difference(taken))


def matched_by_chance(sample: FirstRecords, matched: Sequence[str]) -> set[str]:
    """Those of the columns that a pattern such as `summ*` matches which hold no texts."""
    return {
        name
        for name in matched
        if ABOUT_TEXTS.search(name) or (name in sample.columns and sample.holds_numbers(name))
    }


def is_number(cell: object) -> bool:
    if isinstance(cell, str):
        return re.fullmatch(r"[-+]?[\d.,]*\d", cell.strip()) is not None
    return isinstance(cell, int | float)


def _unnumbered(name: str) -> str:
    return re.sub(r"[ .-]?\d+$", "", name)


def _is_prose(text: str) -> bool:
    if _ENDS_A_SENTENCE.search(text) or len(text.split(None, LONGEST_LABEL)) > LONGEST_LABEL:
        return True
    return len(text) > 20 and not text.isascii() and " " not in text  # as in Chinese or Thai


def _texts_in(cell: object) -> Iterator[str]:
    if isinstance(cell, str):
        try:
            yield from texts(cell, "")
        except InputError:  # the reader says so, with the record's place
            yield cell
    elif isinstance(cell, list):
        for item in cell:
            yield from _texts_in(item)


def _letters(cell: object) -> str:
    return re.sub(r"[\W_]+", "", "".join(_texts_in(cell))).casefold()
