"""What a bundle says of how one corpus was scored: its `scoring.json`."""

from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator

from sumlab.core.counts import Row
from sumlab.evaluation.evaluator import Evaluator
from sumlab.evaluation.metric_specs import load_metrics
from sumlab.scoring import Scoring

# It rises when the files change shape, or when the same texts would give other tables.
FORMAT = 2
# Built-in metrics that need nothing but the summaries and references. A bundle can name no other,
# so it cannot make `verify` run a file or fetch a model.
Recounted = Literal["rouge", "words", "rouge-score", "bleu", "chrf"]


class MetricEntry(BaseModel):
    name: str
    reference: Recounted
    params: dict[str, Any]


class Setup(BaseModel):
    split: str
    scoring: Scoring
    with_unreferenced: bool
    metrics: list[MetricEntry]
    groups: dict[str, str] = {}
    formulas: list[str]  # users' metrics, whose figures only their own code can compute
    protocols: dict[str, str]  # by summarizer
    tests: list[list[str]]
    resamples: int = Field(ge=100, le=100_000)
    dev_scores: list[Row]  # they choose the member that stands for a grid
    unproven_toplines: int

    @field_validator("dev_scores")
    @classmethod
    def _are_of_dev_documents(cls, rows: list[Row]) -> list[Row]:
        """They are not checked, so none may reach the table of the test set."""
        if any(row["split"] != "dev" for row in rows):
            raise ValueError("a score that is not of dev documents")
        return rows

    @field_validator("scoring")
    @classmethod
    def _names_no_file(cls, scoring: Scoring) -> Scoring:
        if isinstance(scoring.stopwords, str) or isinstance(scoring.exceptions, str):
            raise ValueError("a path in place of a list of words")
        return scoring

    def evaluator(self) -> Evaluator:
        entries = [
            each.params | {"name": each.name, "metric": each.reference} for each in self.metrics
        ]
        metrics = load_metrics(entries, "the bundle's metrics")
        return Evaluator(metrics, self.scoring, self.with_unreferenced)


def is_by(signature: str, metrics: list[str]) -> bool:
    return any(f"|metric:{name}#" in f"|{signature}" for name in metrics)
