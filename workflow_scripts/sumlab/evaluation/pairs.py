"""Candidates that come with their own references, as `sumlab rouge` takes them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sumlab.core.counts import PRF, WITH_SIDES
from sumlab.core.documents import Document, Example, Reference
from sumlab.core.errors import InputError
from sumlab.core.tallies import SystemRun
from sumlab.evaluation.evaluator import TASK, Evaluator
from sumlab.evaluation.sums import Sums
from sumlab.metrics import Scoring
from sumlab.text.sentence_marks import in_lines, note_markers

CANDIDATES = SystemRun(TASK, "test", "document", "candidate")


class Pair(NamedTuple):
    id: Any
    where: str  # for a message
    candidate: str
    references: Sequence[str]


def score_pairs(evaluator: Evaluator, pairs: Sequence[Pair]) -> Sums:
    scoring = evaluator.scoring
    for spec in evaluator.specs:
        if spec.declaration.needs_source:
            raise InputError(f"the metric {spec.name} needs documents; compare with a corpus")
    texts = [text for pair in pairs for text in (pair.candidate, *pair.references)]
    scoring.tokenizer.check_language(pairs[0].where, texts)
    note_markers(pairs[0].where, texts)
    examples = [example_of(str(pair.id), pair.references, pair.where, scoring) for pair in pairs]
    summaries = {
        str(pair.id): in_lines(pair.candidate, scoring.language, scoring.sentence_breaks)
        for pair in pairs
    }
    return evaluator.collect(evaluator.count(CANDIDATES, summaries, examples))


def each_pairs_scores(sums: Sums) -> dict[str, dict[str, Any]]:
    """By id. A measure has a number, or its precision, recall and F1."""
    found: dict[str, dict[str, Any]] = {}
    for figure, by_seed in sums.items():
        (run,) = by_seed.values()
        for name, values in zip(run.documents, run.figures(run.sums).tolist(), strict=True):
            if figure.aggregation in WITH_SIDES:
                found.setdefault(name, {})[figure.measure] = dict(zip(PRF, values, strict=True))
            else:
                found.setdefault(name, {}).update(zip(run.metrics, values, strict=True))
    return found


def example_of(name: str, references: Sequence[str], where: str, scoring: Scoring) -> Example:
    """For references that come without their document."""
    texts = [text for text in references if text]
    if not texts:
        raise InputError(f"{where}: no reference")
    for text in texts:
        if not any(map(str.isalnum, text)):
            raise InputError(f"{where}: a reference has no word: {text[:40]!r}")
    cut = [Reference(in_lines(text, scoring.language, scoring.sentence_breaks)) for text in texts]
    return Example(Document(name, []), references=cut, split="")
