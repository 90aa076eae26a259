"""The toplines that position equations learn from."""

from collections.abc import Sequence

from sumlab.corpora.tables.store import CorpusTables
from sumlab.topline.store import read_credits


def sampled_credits(
    corpus: CorpusTables, toplines: Sequence[str], most: int
) -> dict[str, list[float]]:
    """The test documents count only where their toplines are among the files."""
    return read_credits(
        toplines,
        corpus.training_sample(most, "train", "dev") + corpus.training_sample(most, "test"),
    )
