"""What a bundle says of how one corpus was scored: its `scoring.json`."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator

from sumlab.core.counts import Row
from sumlab.evaluation.evaluator import Evaluator
from sumlab.evaluation.metric_specs import load_metrics
from sumlab.metrics import Scoring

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
    stopwords: list[str]
    exceptions: list[tuple[str, str]]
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

    def evaluator(self) -> Evaluator:
        lists = {
            "stopwords": frozenset(self.stopwords),
            "exceptions": tuple((form.encode(), word.encode()) for form, word in self.exceptions),
        }
        entries = [
            each.params | {"name": each.name, "metric": each.reference} for each in self.metrics
        ]
        scoring = replace(self.scoring, tokens={**self.scoring.tokens, **lists})
        return Evaluator(load_metrics(entries, "the bundle's metrics"), scoring)


def is_by(signature: str, metrics: list[str]) -> bool:
    return any(f"|metric:{name}#" in f"|{signature}" for name in metrics)
