"""Corpus-level BLEU (Papineni et al. 2002), from sacreBLEU's counts, on its scale of 0 to 100."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version

from sumlab.core.counts import Measure
from sumlab.core.documents import Array
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration
from sumlab.scoring import Scoring

ORDERS = range(4)
TOKENIZERS = {"zh": "zh", "ja": "char", "th": "char"}


class Bleu(Metric):
    def declare(self) -> MetricDeclaration:
        return MetricDeclaration(measures=[Measure("bleu", "BLEU", digits=1)])

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        from sacrebleu import BLEU

        scorer = BLEU(tokenize=TOKENIZERS.get(scoring.language, "13a"), effective_order=True)
        found = (scorer.sentence_score(*case.on_one_line()) for case in cases)
        return [
            {"length": score.sys_len, "wanted": score.ref_len}
            | {f"hits{n}": score.counts[n] for n in ORDERS}
            | {f"total{n}": score.totals[n] for n in ORDERS}
            for score in found
        ]

    def figures(self, sums: Mapping[str, Array]) -> dict[str, Array]:
        """The first order without a hit counts half a hit, the next a quarter, as in sacreBLEU."""
        import numpy as np

        hits, totals = (np.stack([sums[f"{key}{n}"] for n in ORDERS]) for key in ("hits", "total"))
        smoothed = np.where(hits > 0, hits, 0.5 ** np.cumsum(hits == 0, axis=0))
        precision = np.exp(np.log(smoothed / totals).mean(axis=0))
        brevity = np.exp(np.minimum(1 - sums["wanted"] / sums["length"], 0))
        return {
            "bleu": np.where(totals.all(axis=0) & hits.any(axis=0), 100 * brevity * precision, 0)
        }

    def signature(self, scoring: Scoring) -> str:
        tokenizer = TOKENIZERS.get(scoring.language, "13a")
        return f"bleu:sacrebleu-{version('sacrebleu')}|tok:{tokenizer}|case:mixed|smooth:exp"
