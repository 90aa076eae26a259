"""Where a system is better: the same comparison for each value of a column.

A *slice* is the documents that have one value.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from sumlab.core.documents import Example
from sumlab.core.errors import InputError, unknown
from sumlab.core.tallies import joined
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import TASK, compare
from sumlab.evaluation.sums import Sums
from sumlab.reading.delimited import plain_name
from sumlab.reading.ids import as_id, natural_key, without_point
from sumlab.text.language import length

LENGTH = "length"
NO_VALUE, OTHERS = "(none)", "(others)"
MOST_SLICES = 20
RANGES = 4  # numbers with more values than slices are cut into so many ranges of equal size
# These columns of a record are in its document, and not among its `fields`.
_OF_A_DOCUMENT = ("title", "query", "group")

Slices = dict[str, set[str]]  # the ids under each label, in the order of a table


def value_under(by: str, example: Example) -> object:
    """A corpus's own column `length` goes before the document's number of words."""
    if by in example.fields:
        return example.fields[by]
    name, document = plain_name(by), example.document
    if name == LENGTH and any(document.sentences):
        return sum(map(length, document.sentences))
    return (getattr(document, name) or None) if name in _OF_A_DOCUMENT else None


def slices_of(by: str, examples: Sequence[Example]) -> Slices:
    values = {example.document.id: value_under(by, example) for example in examples}
    return slices_by_value(by, values, {name for each in examples for name in each.fields})


def slices_by_value(by: str, values: Mapping[str, object], columns: set[str]) -> Slices:
    """`values` are by id, and `columns` are for a message. A list puts a document in several."""
    labels = {name: list(_labels(by, value)) for name, value in values.items()}
    if not any(labels.values()):
        if plain_name(by) == LENGTH:
            raise InputError("`by: length` needs the documents, and the references come without")
        if plain_name(by) in map(plain_name, columns):
            raise InputError(f"`by`: the column '{by}' is empty for all documents that are scored")
        raise InputError(f"`by`: {unknown('column', by, {*columns, LENGTH})}")
    slices = _by_label(labels)
    is_length = plain_name(by) == LENGTH
    if (is_length or len(slices) > MOST_SLICES) and all(map(_is_a_number, slices)):
        slices = _in_ranges(slices)
    elif len(slices) > MOST_SLICES:
        slices = _the_largest(by, slices)
    without = {name for name, own in labels.items() if not own}
    return slices | ({NO_VALUE: without} if without else {})


def compare_slices(
    sums: Sums, design: Design, by: str, slices: Slices, signature: str = ""
) -> dict[str, Comparison]:
    """Every member of a grid counts for Holm's correction, as no dev score has chosen one here."""
    found = {}
    for label, ids in slices.items():
        part = Sums(sums.scratch)
        for figure in (each for each in sums if each.task == TASK):
            for seed, run in sums[figure].items():
                if (own := run.on(ids)).documents:
                    part.add(figure, seed, own._replace(is_small=True))
        where = f"by:{by}={label}".replace("|", "/")
        if part:
            found[label] = compare(part, replace(design, grids=()), joined(where, signature))
    return found


def _labels(by: str, value: object) -> Iterator[str]:
    for item in value if isinstance(value, list | tuple) else [value]:
        is_missing = item is None or (isinstance(item, float) and math.isnan(item))
        if isinstance(item, dict | list):
            raise InputError(f"`by`: the column '{by}' holds objects, and not values to group by")
        if label := "" if is_missing else without_point(" ".join(as_id(item, by).split())):
            yield label


def _by_label(labels: Mapping[str, Sequence[str]]) -> Slices:
    """`News` and `news` are one value, under its most common spelling."""
    spellings = Counter(label for own in labels.values() for label in own)
    usual = {label.casefold(): label for label, _ in reversed(spellings.most_common())}
    slices: Slices = {}
    for name, own in labels.items():
        for label in own:
            slices.setdefault(usual[label.casefold()], set()).add(name)
    are_numbers = all(map(_is_a_number, slices))
    order = sorted(slices, key=float) if are_numbers else sorted(slices, key=natural_key)
    return {label: slices[label] for label in order}


def _is_a_number(label: str) -> bool:
    try:
        return math.isfinite(float(label))
    except ValueError:
        return False


def _in_ranges(slices: Slices) -> Slices:
    """The labels are numbers, in ascending order. Equal numbers stay together."""
    labels = [label for label, ids in slices.items() for _ in ids]
    places = {label: place for place, label in enumerate(slices)}
    starts = sorted({places[labels[len(labels) * k // RANGES]] for k in range(RANGES)})
    ranges: Slices = {}
    for start, end in pairwise([*starts, len(slices)]):
        own = list(slices)[start:end]
        name = own[0] if len(own) == 1 else f"{own[0]} to {own[-1]}"
        ranges[name] = set().union(*(slices[label] for label in own))
    return ranges


def _the_largest(by: str, slices: Slices) -> Slices:
    largest = sorted(slices, key=lambda label: -len(slices[label]))[: MOST_SLICES - 1]
    if len(slices[largest[0]]) == 1:
        raise InputError(
            f"`by`: the column '{by}' has {len(slices):,} values, and no two documents share one; "
            "name a column that sorts the documents into a few kinds"
        )
    kept = {label: ids for label, ids in slices.items() if label in largest and len(ids) > 1}
    return kept | {OTHERS: set().union(*(slices[label] for label in slices.keys() - kept.keys()))}
