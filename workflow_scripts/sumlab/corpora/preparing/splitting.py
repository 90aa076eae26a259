"""Giving every document a split. Equal texts are one group, and a group shares its split."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sumlab.core.documents import Example, RowNumber
from sumlab.core.errors import InputError, warn
from sumlab.core.random_streams import stream_seed
from sumlab.reading.ids import distinct_ids, natural_key
from sumlab.reading.sources import text_key
from sumlab.reading.splits import with_eval_settled

SPLITS = ("train", "validation", "test", "unlabelled", "extra")
# Fewer labelled documents are all cross-validated: a fifth of them would be too few to test on.
FEWEST_FOR_A_TEST_SET = 100
FEWEST_GROUPS = 20


class SplitEntry(NamedTuple):
    """Where a document stands in its corpus. It is all that splitting needs to know."""

    id: str
    split: str
    group: str
    text: str  # its key, or "" where only the references are at hand
    is_labelled: bool

    @classmethod
    def of(cls, example: Example) -> "SplitEntry":
        document = example.document
        text = text_key(tuple(document.sentences)) if any(document.sentences) else ""
        is_labelled = bool(example.links or example.references)
        return cls(document.id, example.split, document.group, text, is_labelled)

    @property
    def counts(self) -> bool:
        """Whether it can be trained on or scored."""
        return self.is_labelled or self.split == "test"


def with_final_splits(given: Sequence[SplitEntry]) -> list[SplitEntry]:
    """Labelled documents go 60/20/20 where neither they nor their group have a split."""
    splits = with_eval_settled([entry.split for entry in given])
    ids = distinct_ids([entry.id for entry in given], splits)
    entries = [e._replace(id=i, split=s) for e, i, s in zip(given, ids, splits, strict=True)]
    entries = _with_twins_grouped(_with_their_groups_splits(entries))
    unsplit = [entry for entry in entries if entry.is_labelled and not entry.split]
    fifths = _fifths(unsplit)
    groups = {entry.group or entry.id for entry in unsplit}
    is_large = len(unsplit) >= FEWEST_FOR_A_TEST_SET and len(groups) >= FEWEST_GROUPS
    held_out = {0: "test", 1: "validation"} if is_large and "test" not in splits else {}

    def split_of(entry: SplitEntry) -> str:
        if entry.id in fifths:
            return held_out.get(fifths[entry.id], "train")
        return entry.split if entry.counts or entry.split == "extra" else "unlabelled"

    return [entry._replace(split=split_of(entry)) for entry in entries]


def placed(examples: Sequence[Example]) -> list[Example]:
    """With the ids, groups and splits that a study would give them."""
    entries = with_final_splits([*map(SplitEntry.of, examples)])
    return [as_entered(entry, example) for entry, example in zip(entries, examples, strict=True)]


def splits_of(examples: Iterable[Example]) -> list[str]:
    """The split that a study would give each."""
    return [entry.split for entry in with_final_splits([*map(SplitEntry.of, examples)])]


def as_entered(entry: SplitEntry, example: Example) -> Example:
    document = replace(example.document, id=entry.id, group=entry.group)
    return replace(example, document=document, split=entry.split)


def warn_of_documents_without_a_group(entries: Sequence[SplitEntry]) -> None:
    alone = [entry.id for entry in entries if entry.is_labelled and not entry.group]
    if alone and any(entry.group for entry in entries if entry.counts):
        warn(
            f"{len(alone)} documents, such as '{alone[0]}', have neither a group nor a query, "
            "though others have. Each counts as independent of all others"
        )


def _with_their_groups_splits(entries: Sequence[SplitEntry]) -> list[SplitEntry]:
    """A document without a split takes its group's, or else that of an equal text."""
    by_group: dict[str, SplitEntry] = {}
    by_text: dict[str, SplitEntry] = {}
    for entry in (entry for entry in entries if entry.split and entry.counts):
        if entry.text:
            by_text.setdefault(entry.text, entry)
        first = by_group.setdefault(entry.group, entry) if entry.group else entry
        if first.split != entry.split:
            raise InputError(
                f"'{first.id}' is in the split {first.split} and '{entry.id}' in {entry.split}, "
                "but they have the same group, or the same text and a query. Move one; or, if "
                "that is meant, make each record its own group with `columns: {group: id}`"
            )

    def split_of(entry: SplitEntry) -> str:
        like = by_group.get(entry.group) if entry.group else by_text.get(entry.text)
        return entry.split or (like.split if like and entry.is_labelled else "")

    return [entry._replace(split=split_of(entry)) for entry in entries]


def _with_twins_grouped(entries: Sequence[SplitEntry]) -> list[SplitEntry]:
    """A corpus's own test set is taken as it is, so its twins in training stay apart from it."""
    keys = [(entry.text, entry.split == "test") if entry.counts else None for entry in entries]
    copies = Counter(keys)
    return [
        entry._replace(group=entry.group or entry.text) if key and copies[key] > 1 else entry
        for entry, key in zip(entries, keys, strict=True)
    ]


def _fifths(entries: Sequence[SplitEntry]) -> dict[str, int]:
    """By id. A split goes by what stays the same when a text is edited or rows are moved."""
    first_of_text: dict[str, SplitEntry] = {}
    for entry in sorted((e for e in entries if e.group == e.text), key=lambda e: natural_key(e.id)):
        first_of_text.setdefault(entry.text, entry)

    def key_of(entry: SplitEntry) -> str:
        if entry.group and entry.group != entry.text:
            return entry.group
        first = first_of_text[entry.text] if entry.group else entry
        return entry.text if isinstance(first.id, RowNumber) and entry.text else first.id

    return {entry.id: stream_seed("split", key_of(entry)) % 5 for entry in entries}
