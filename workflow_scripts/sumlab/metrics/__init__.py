"""Metrics for summaries. Each file here is one metric.

The Snakefile imports each metric, so a metric's file imports nothing heavy at its top.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict

from sumlab.core.counts import Measure
from sumlab.core.documents import Array, Document
from sumlab.core.resources import Resources
from sumlab.scoring import Scoring

# By name: a number, the three numbers hits, predicted and gold, or None where there is no score.
Counted: TypeAlias = Mapping[str, "float | list[float] | tuple[float, ...] | None"]


@dataclass(frozen=True, kw_only=True)
class MetricDeclaration(Resources):
    measures: Sequence[Measure]
    needs_source: bool = False  # each case then has its document
    needs_references: bool = True  # otherwise it can score a corpus that has none
    languages: Sequence[str] = ()  # the only ones that it can score; none means all
    profile: str = "corrected"  # figures from different profiles get separate tables
    files: Sequence[str] = ()
    minutes: int = 30
    # Its requests may cost money. It is then a `LanguageModel` whose `is_cached` lists them.
    asks_server: bool = False


class Case(NamedTuple):
    """One summary with its references of one kind. Each text has one sentence a line."""

    id: str
    summary: str
    references: Sequence[str]
    document: Document | None = None

    def on_one_line(self) -> tuple[str, list[str]]:
        """The summary and the references, for a metric that knows no sentences."""
        return " ".join(self.summary.split()), [" ".join(text.split()) for text in self.references]


class Metric(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    def declare(self) -> MetricDeclaration:
        raise NotImplementedError

    def count(self, cases: Sequence[Case], scoring: Scoring) -> Sequence[Counted]:
        """For each case, numbers by name. They are averaged over documents."""
        raise NotImplementedError

    def figures(self, sums: Mapping[str, Array]) -> Mapping[str, Array]:
        """Define this where a figure is not a mean, but a formula in the sums of the counts."""
        raise NotImplementedError

    def signature(self, scoring: Scoring) -> str:
        """The settings that a reader needs to repeat the figure."""
        return ""

    @property
    def has_formula(self) -> bool:
        return type(self).figures is not Metric.figures
