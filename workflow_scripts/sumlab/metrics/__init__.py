"""Metrics for summaries. Each file here is one metric.

The Snakefile imports each metric, so a metric's file imports nothing heavy at its top.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isfinite
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict

from sumlab.core.counts import Count, Measure
from sumlab.core.documents import Array, Document, Example
from sumlab.core.errors import InputError
from sumlab.core.resources import Resources

if TYPE_CHECKING:
    from sumlab.text.tokens import Tokenizer

# By name: a number, or the three numbers hits, predicted and gold.
Counted: TypeAlias = Mapping[str, "float | list[float] | tuple[float, ...]"]
_TRIPLES = (list, tuple)
_NUMBERS = (float, int, Real)  # the test for `Real` alone is slow


@dataclass(frozen=True, kw_only=True)
class MetricDeclaration(Resources):
    measures: Sequence[Measure]
    needs_source: bool = False  # each case then has its document
    languages: Sequence[str] = ()  # the only ones that it can score; none means all
    profile: str = "corrected"  # figures from different profiles get separate tables
    files: Sequence[str] = ()
    minutes: int = 30


class Case(NamedTuple):
    """One summary with its references of one kind. Each text has one sentence a line."""

    id: str
    summary: str
    references: Sequence[str]
    document: Document | None = None

    def on_one_line(self) -> tuple[str, list[str]]:
        """The summary and the references, for a metric that knows no sentences."""
        return " ".join(self.summary.split()), [" ".join(text.split()) for text in self.references]


@dataclass(frozen=True)
class Scoring:
    """The protocol that a metric scores under."""

    language: str = "en"
    references: str = "average"
    average: str = "documents"
    tokens: Mapping[str, Any] = field(default_factory=dict)  # the arguments of `Tokenizer`

    @cached_property
    def tokenizer(self) -> Tokenizer:
        from sumlab.text.tokens import Tokenizer

        return Tokenizer(**self.tokens)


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


def count_summaries(
    name: str,
    metric: Metric,
    summaries: Mapping[str, str],
    examples: Sequence[Example],
    scoring: Scoring,
) -> Iterator[Count]:
    """Against each kind of reference. A document without a summary is all misses."""
    signature, needs_source = metric.signature(scoring), metric.declare().needs_source
    for kind, cases in _cases_by_kind(summaries, examples, needs_source).items():
        results = list(metric.count(cases, scoring))
        if len(results) != len(cases):
            raise InputError(
                f"the metric {name} gave {len(results)} results for {len(cases)} cases"
            )
        for case, counted in zip(cases, results, strict=True):
            _check(name, case, counted, results[0])
            for key, value in counted.items():
                if isinstance(value, _TRIPLES):
                    aggregation = "pooled" if scoring.average == "pooled" else "mean"
                    hits, predicted, gold = value
                    yield Count(
                        key, aggregation, case.id, "", hits, predicted, gold, kind, signature
                    )
                elif metric.has_formula:
                    yield Count(name, "sums", case.id, key, value, 0, 1, kind, signature)
                else:
                    yield Count(key, "ratio", case.id, "", value, 0, 1, kind, signature)


def _cases_by_kind(
    summaries: Mapping[str, str], examples: Sequence[Example], needs_source: bool
) -> dict[str, list[Case]]:
    cases: dict[str, list[Case]] = {}
    for example in examples:
        name, source = example.document.id, example.document if needs_source else None
        for kind in sorted({reference.kind for reference in example.references}):
            case = Case(name, summaries.get(name, ""), example.summaries(kind), source)
            cases.setdefault(kind, []).append(case)
    return cases


def _check(name: str, case: Case, counted: Counted, first: Counted) -> None:
    where = f"the metric {name}, document '{case.id}'"
    if not isinstance(counted, Mapping) or counted.keys() != first.keys():
        raise InputError(f"{where}: each case needs a dict with the same names, not {counted!r}")
    for key, value in counted.items():
        for number in value if isinstance(value, _TRIPLES) and len(value) == 3 else [value]:
            if not (isinstance(number, _NUMBERS) and isfinite(number)):
                raise InputError(
                    f"{where}: '{key}' must be one finite number or three, not {value!r}"
                )
