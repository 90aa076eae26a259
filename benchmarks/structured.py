"""How well `structured` finds the sentences that ACLSum's annotators marked for each aspect.

`python -m benchmarks.structured` cross-validates on the train and validation papers, which is what
choices are made on. With `--test` it scores the packaged model on the test papers.
"""

import sys
from collections.abc import Iterator, Sequence

import numpy as np
from tabulate import tabulate

from sumlab import Context, Example
from sumlab.core.documents import Array, Model
from sumlab.methods.aspects import ASPECTS
from sumlab.methods.aspects.features import analyse
from sumlab.methods.aspects.model import PACKAGED, THRESHOLDS, aspect_chances, fit_aspects, marks
from sumlab.methods.aspects.packaging import TRAINING_SPLITS, aclsum_papers
from sumlab.methods.summarizers.structured import Structured
from sumlab.statistics.formulas import Statistic, precision_recall_f1
from sumlab.statistics.resampling import interval, value
from sumlab.tables.models import load_model
from sumlab.text.language import language

ENGLISH = language("en")
FOLDS, WORDS, RESAMPLES = 5, 100, 10_000
PRECISION, F1 = 0, 2


def held_out(is_test: bool) -> Iterator[tuple[Example, Model]]:
    """Each paper, with a model that has not seen it."""
    if is_test:
        packaged = load_model(PACKAGED)
        yield from ((example, packaged) for example in aclsum_papers("test"))
        return
    examples = aclsum_papers(*TRAINING_SPLITS)
    for fold in range(FOLDS):
        model = fit_aspects([each for k, each in enumerate(examples) if k % FOLDS != fold], ENGLISH)
        yield from ((example, model) for example in examples[fold::FOLDS])


def by_threshold(example: Example, model: Model) -> Array:
    found = np.zeros_like(marks(example))
    if paper := analyse(example.document, ENGLISH):
        found[paper.positions] = aspect_chances(model, paper) > THRESHOLDS
    return found


def in_summary(example: Example, model: Model) -> Array:
    found = np.zeros_like(marks(example))
    context = Context("structured", 1, WORDS, ENGLISH, model=model)
    for column, part in enumerate(Structured().predict(example.document, context).parts.values()):
        found[list(part), column] = True
    return found


def cells(found: Sequence[Array], gold: Sequence[Array], figure: int) -> Iterator[str]:
    """For each aspect, the figure over all sentences, with an interval from resampled papers."""
    counts = np.array(
        [np.stack([a & b, a, b], -1).sum(axis=0) for a, b in zip(found, gold, strict=True)], float
    )
    papers = tuple(map(str, range(len(counts))))
    for sums in counts.swapaxes(0, 1):
        runs = [Statistic(("precision", "recall", "f1"), papers, sums, precision_recall_f1)]
        low, high = interval(runs, RESAMPLES)[:, figure]
        yield f"{value(runs)[figure]:.3f} [{low:.3f}, {high:.3f}]"


def main() -> None:
    pairs = list(held_out("--test" in sys.argv))
    gold = [marks(example) for example, _ in pairs]
    table = [
        [name, *cells([find(*pair) for pair in pairs], gold, figure)]
        for name, find, figure in (
            ("F1 of the marked sentences", by_threshold, F1),
            (f"marked share of a {WORDS}-word summary", in_summary, PRECISION),
        )
    ]
    print(tabulate(table, [f"{len(pairs)} papers", *ASPECTS.values()]))


if __name__ == "__main__":
    main()
