"""A study treats a corpus in parts, each of one split or more."""

from collections.abc import Iterable, Mapping

from sumlab.core.documents import Listing

# The splits of each part, for each kind of validation. Test documents get predictions from a model
# of the training part, and so do dev documents under `holdout`. Extra ones only train word vectors.
UNSEEN = {"test": ("test", "unlabelled"), "extra": ("extra",)}
PARTS = {
    "cross": {"train": (), "dev": ("train", "validation"), **UNSEEN},
    "holdout": {"train": ("train",), "dev": ("validation",), **UNSEEN},
}

SCORED_PARTS = ("dev", "test")

# Cross-validation needs this many labelled documents to have something to learn from.
FEWEST_LABELLED = 4


def default_validation(placed: Iterable[tuple[str, str]]) -> str:
    """From each document's split and group. A train split that is too small to learn from by
    itself is joined with the validation split."""
    groups: dict[str, set[str]] = {"train": set(), "validation": set()}
    for split, group in placed:
        groups.get(split, set()).add(group)
    can_hold_out = groups["validation"] and len(groups["train"]) >= FEWEST_LABELLED
    return "holdout" if can_hold_out else "cross"


def training_part(validation: str) -> str:
    """Its own documents are predicted by cross-validation."""
    return "dev" if validation == "cross" else "train"


def gold_folder(part: str) -> str:
    return "gold/test" if part == "test" else "gold/dev"


def listing_of(splits: Mapping[str, str], validation: str, is_numbered: bool) -> Listing:
    """`splits` has each document's, in the corpus's own order."""

    def within(*wanted: str) -> list[str]:
        return [name for name, split in splits.items() if split in wanted]

    parts = PARTS[validation]
    others = within(*parts["train"], "extra")
    return Listing(within(*parts["dev"]), within("test"), within("unlabelled"), others, is_numbered)
