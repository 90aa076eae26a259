"""Which column of a table holds a system's summaries, where the user has not said.

A method never sees the references, so only the table itself can tell.
"""

import re
from collections.abc import Collection

from sumlab.reading.recognition import ABOUT_TEXTS, FirstRecords

# A column may hold a system's summaries if its name has one of these words, and none of the next.
_OF_SYSTEMS = r"candidates?|pred(ict(ed|ions?)?)?|hyp(othes[ie]s)?|generat(ed|ions?)|decoded"
_OF_OUTPUTS = re.compile(
    rf"\b({_OF_SYSTEMS}|outputs?|samples|summary|summaries|responses?|completions?)\d*\b|^text$"
)
_OF_REFERENCES = re.compile(
    r"\b(ref(erence)?s?|gold|targets?|tgt|human|true|truth|labels?|expected)\d*\b"
)
# Without one of these words, such a name is as often that of a corpus's references or documents.
_SURELY_OF_OUTPUTS = re.compile(rf"\b({_OF_SYSTEMS}|model|system|sys)\d*\b")
# A name that has only these words is that of a document, or of what comes with one.
_OF_DOCUMENTS = re.compile(
    r"((full ?)?text|sentence|article|doc(ument)?|source|src|input|original|body|content|context"
    r"|dialog(ue)?|transcript|story|passage|paper|post|report|review|section|title|headline"
    r"|abstract|highlight|query|question|prompt|instruction|topic|category|group|split|author"
    r"|note|comment|id|key|name|file(name)?|path|url|date|time(stamp)?|created|at)s?\d*|\d+"
)


def may_hold_outputs(column: str) -> bool:
    """Whether a column's name alone allows that it holds a system's summaries."""
    is_other = _OF_REFERENCES.search(column) or ABOUT_TEXTS.search(column)
    return bool(_OF_OUTPUTS.search(column)) and not is_other


def columns_of_outputs(table: FirstRecords, ids: Collection[str]) -> list[str]:
    """Each that could be the one. `summary` beside `bart` may be a system's, or the gold."""
    header = dict.fromkeys(name for record in table.records for name in record)
    found = [name for name in header if may_hold_outputs(name) and not _is_a_figure(table, name)]
    if len(found) != 1 or _SURELY_OF_OUTPUTS.search(found[0]):
        return found
    others = [name for name in table.columns if name not in (*found, *ids)]
    return found + [
        name
        for name in others
        if not _has_another_role(name)
        and _holds_texts(table, name)
        and (table.differ(found[0], name) or not table.meet(found[0], name))
    ]


def _is_a_figure(table: FirstRecords, column: str) -> bool:
    return column in table.columns and table.holds_numbers(column)


def _has_another_role(column: str) -> bool:
    parts = re.findall(r"[^\W_]+", column)
    is_of_a_document = bool(parts) and all(map(_OF_DOCUMENTS.fullmatch, parts))
    return is_of_a_document or bool(_OF_REFERENCES.search(column))


def _holds_texts(table: FirstRecords, column: str) -> bool:
    """Unlike a label such as `BART large`, which comes again and again."""
    if table.holds_prose(column):
        return True
    cells = list(map(str, table.cells(column)))
    is_varied = len(set(cells)) > len(cells) / 2
    return is_varied and table.holds_phrases(column) and not ABOUT_TEXTS.search(column)
