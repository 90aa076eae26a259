"""Corpus-level chrF (Popović 2015), from sacreBLEU's counts, on its scale of 0 to 100."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version

from sumlab.core.counts import Measure
from sumlab.core.documents import Array
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration
from sumlab.scoring import Scoring

ORDERS = range(6)
SIDES = ("ours", "theirs", "hits")
BETA = 2


class Chrf(Metric):
    def declare(self) -> MetricDeclaration:
        return MetricDeclaration(measures=[Measure("chrf", "chrF", digits=1)])

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        from sacrebleu import CHRF

        scorer, counted = CHRF(), list[Counted]()
        names = [f"{side}{n}" for n in ORDERS for side in SIDES]
        for summary, references in map(Case.on_one_line, cases):
            # A score holds no counts, so we ask for them; the version is pinned.
            (counts,) = scorer._extract_corpus_statistics([summary], [[r] for r in references])
            counted.append(dict(zip(names, counts, strict=True)))
        return counted

    def figures(self, sums: Mapping[str, Array]) -> dict[str, Array]:
        import numpy as np

        ours, theirs, hits = (np.stack([sums[f"{side}{n}"] for n in ORDERS]) for side in SIDES)
        counts = (ours > 0) & (theirs > 0)
        precision, recall = (
            np.where(counts, hits / side, 0).sum(axis=0) / counts.sum(axis=0)
            for side in (ours, theirs)
        )
        return {"chrf": 100 * (1 + BETA**2) * precision * recall / (BETA**2 * precision + recall)}

    def signature(self, scoring: Scoring) -> str:
        return f"chrf:sacrebleu-{version('sacrebleu')}|nc:6|nw:0|beta:{BETA}"
