"""How much of a summary is copied from its document (Grusky et al. 2018), and how much is new."""

from collections.abc import Sequence

from sumlab.core.counts import Measure
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration
from sumlab.scoring import Scoring
from sumlab.text.language import language

LABELS = {
    "coverage": "Coverage",
    "density": "Density",
    "compression": "Compression",
    "novel_1grams": "Novel words",
    "novel_2grams": "Novel bigrams",
    "novel_3grams": "Novel trigrams",
}


class Fragments(Metric):
    def declare(self) -> MetricDeclaration:
        # They describe a summary; more is neither better nor worse.
        measures = [Measure(name, label, tested=False, digits=2) for name, label in LABELS.items()]
        return MetricDeclaration(measures=measures, needs_source=True, needs_references=False)

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        words = language(scoring.language).words
        return [
            _figures(words(case.summary), words(" ".join(case.document.sentences)))
            for case in cases
            if case.document
        ]


def _figures(summary: list[str], source: list[str]) -> Counted:
    lengths, size = _fragment_lengths(summary, source), max(len(summary), 1)
    figures = {
        "coverage": sum(lengths) / size,
        "density": sum(length**2 for length in lengths) / size,
        "compression": len(source) / len(summary) if summary else 0,
    }
    for n in (1, 2, 3):
        ours, theirs = (
            set(zip(*(text[k:] for k in range(n)), strict=False)) for text in (summary, source)
        )
        figures[f"novel_{n}grams"] = len(ours - theirs) / max(len(ours), 1)
    return figures


def _fragment_lengths(summary: list[str], source: list[str]) -> list[int]:
    """From each word on, the longest run that the source has; then on from its end."""
    places: dict[str, set[int]] = {}
    for place, word in enumerate(source):
        places.setdefault(word, set()).add(place)
    lengths: list[int] = []
    ends: set[int] = set()  # where in the source the present fragment can end
    for word in summary:
        found = places.get(word, set())
        if longer := {end + 1 for end in ends} & found:
            lengths[-1] += 1
        elif found:
            lengths.append(1)
        ends = longer or found
    return lengths
