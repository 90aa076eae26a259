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


class Place(NamedTuple):
    """Where a document stands in its corpus. It is all that splitting needs to know."""

    id: str
    split: str
    group: str
    text: str  # its key, or "" where only the references are at hand
    is_labelled: bool

    @classmethod
    def of(cls, example: Example) -> "Place":
        document = example.document
        text = text_key(tuple(document.sentences)) if any(document.sentences) else ""
        is_labelled = bool(example.links or example.references)
        return cls(document.id, example.split, document.group, text, is_labelled)

    @property
    def counts(self) -> bool:
        """Whether it can be trained on or scored."""
        return self.is_labelled or self.split == "test"


def final_places(given: Sequence[Place]) -> list[Place]:
    """Labelled documents go 60/20/20 where neither they nor their group have a split."""
    splits = with_eval_settled([place.split for place in given])
    ids = distinct_ids([place.id for place in given], splits)
    places = [p._replace(id=i, split=s) for p, i, s in zip(given, ids, splits, strict=True)]
    places = _with_twins_grouped(_with_their_groups_splits(places))
    unsplit = [place for place in places if place.is_labelled and not place.split]
    fifths = _fifths(unsplit)
    groups = {place.group or place.id for place in unsplit}
    is_large = len(unsplit) >= FEWEST_FOR_A_TEST_SET and len(groups) >= FEWEST_GROUPS
    held_out = {0: "test", 1: "validation"} if is_large and "test" not in splits else {}

    def split_of(place: Place) -> str:
        if place.id in fifths:
            return held_out.get(fifths[place.id], "train")
        return place.split if place.counts or place.split == "extra" else "unlabelled"

    return [place._replace(split=split_of(place)) for place in places]


def placed(examples: Sequence[Example]) -> list[Example]:
    """With the ids, groups and splits that a study would give them."""
    places = final_places([*map(Place.of, examples)])
    return [put_in(place, example) for place, example in zip(places, examples, strict=True)]


def splits_of(examples: Iterable[Example]) -> list[str]:
    """The split that a study would give each."""
    return [place.split for place in final_places([*map(Place.of, examples)])]


def put_in(place: Place, example: Example) -> Example:
    document = replace(example.document, id=place.id, group=place.group)
    return replace(example, document=document, split=place.split)


def warn_of_documents_without_a_group(places: Sequence[Place]) -> None:
    alone = [place.id for place in places if place.is_labelled and not place.group]
    if alone and any(place.group for place in places if place.counts):
        warn(
            f"{len(alone)} documents, such as '{alone[0]}', have neither a group nor a query, "
            "though others have. Each counts as independent of all others"
        )


def _with_their_groups_splits(places: Sequence[Place]) -> list[Place]:
    """A document without a split takes its group's, or else that of an equal text."""
    by_group: dict[str, Place] = {}
    by_text: dict[str, Place] = {}
    for place in (place for place in places if place.split and place.counts):
        if place.text:
            by_text.setdefault(place.text, place)
        first = by_group.setdefault(place.group, place) if place.group else place
        if first.split != place.split:
            raise InputError(
                f"'{first.id}' is in the split {first.split} and '{place.id}' in {place.split}, "
                "but they have the same group, or the same text and a query. Move one; or, if "
                "that is meant, make each record its own group with `columns: {group: id}`"
            )

    def split_of(place: Place) -> str:
        like = by_group.get(place.group) if place.group else by_text.get(place.text)
        return place.split or (like.split if like and place.is_labelled else "")

    return [place._replace(split=split_of(place)) for place in places]


def _with_twins_grouped(places: Sequence[Place]) -> list[Place]:
    """A corpus's own test set is taken as it is, so its twins in training stay apart from it."""
    keys = [(place.text, place.split == "test") if place.counts else None for place in places]
    copies = Counter(keys)
    return [
        place._replace(group=place.group or place.text) if key and copies[key] > 1 else place
        for place, key in zip(places, keys, strict=True)
    ]


def _fifths(places: Sequence[Place]) -> dict[str, int]:
    """By id. A split goes by what stays the same when a text is edited or rows are moved."""
    first_of_text: dict[str, Place] = {}
    for place in sorted((p for p in places if p.group == p.text), key=lambda p: natural_key(p.id)):
        first_of_text.setdefault(place.text, place)

    def key_of(place: Place) -> str:
        if place.group and place.group != place.text:
            return place.group
        first = first_of_text[place.text] if place.group else place
        return place.text if isinstance(first.id, RowNumber) and place.text else first.id

    return {place.id: stream_seed("split", key_of(place)) % 5 for place in places}
