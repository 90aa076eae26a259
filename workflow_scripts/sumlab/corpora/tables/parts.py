"""A study treats a corpus in parts, each of one split or more."""

# The splits of each part, for each kind of validation. Test documents get predictions from a model
# of the training part, and so do dev documents under `holdout`. Extra ones only train word vectors.
UNSEEN = {"test": ("test", "unlabelled"), "extra": ("extra",)}
PARTS = {
    "cross": {"train": (), "dev": ("train", "validation"), **UNSEEN},
    "holdout": {"train": ("train",), "dev": ("validation",), **UNSEEN},
}

# Cross-validation needs this many labelled documents to have something to learn from.
FEWEST_LABELLED = 4


def training_part(validation: str) -> str:
    """Its own documents are predicted by cross-validation."""
    return "dev" if validation == "cross" else "train"


def gold_folder(part: str) -> str:
    return "gold/test" if part == "test" else "gold/dev"
