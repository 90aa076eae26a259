"""Metrics for summaries. Each file here is one metric.

The Snakefile imports each metric, so a metric's file imports nothing heavy at its top.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict

from sumlab.core.counts import Measure
from sumlab.core.documents import Array, Document
from sumlab.core.fields import NO_FIELDS
from sumlab.core.resources import Resources
from sumlab.scoring import Scoring

# By name: a number, the three numbers hits, predicted and gold, or None where there is no score.
# Under a name among the declaration's `lists`, it is a list of texts.
Counted: TypeAlias = Mapping[str, "float | Sequence[float] | Sequence[str] | None"]


@dataclass(frozen=True, kw_only=True)
class MetricDeclaration(Resources):
    """What a metric gives and needs. A metric's `declare` returns one.

    Parameters
    ----------
    measures : list of Measure
        The figures that get a column in tables.
    needs_source : bool
        Whether each case has its `document`.
    needs_references : bool
        If not, it also scores documents that have no reference.
    fields : list of str
        Columns of the corpus that it reads in place of references, through `case.fields`.
    against : str
        A system whose summary each case has as its `rival`.
    lists : list of str
        Names under which `count` gives a list of texts, such as the facts that a summary omits.
        A study's explorer shows them with each summary.
    languages : list of str
        The codes of the only languages that it can score. By default, it scores all.
    profile : str
        Figures from different profiles get separate tables.
    files : list of str
        Files that it reads and that sumlab cannot see. A change to one scores everything again.
    environment, threads, mem_mb, minutes, gpu
        What its jobs ask of the machine, as in a method's `Declaration`.
    asks_server : bool
        Whether its requests may cost money. It is then a `LanguageModel` with an `is_cached`.

    Examples
    --------
    >>> import sumlab
    >>> copied = sumlab.Measure("copied", "Copied", tested=False)
    >>> sumlab.MetricDeclaration(measures=[copied], needs_source=True).needs_references
    True
    """

    measures: Sequence[Measure]
    needs_source: bool = False
    needs_references: bool = True
    fields: Sequence[str] = ()
    against: str = ""
    lists: Sequence[str] = ()
    languages: Sequence[str] = ()
    profile: str = "corrected"
    files: Sequence[str] = ()
    minutes: int = 30
    asks_server: bool = False


class Case(NamedTuple):
    """One summary with its references of one kind. Each text has one sentence a line."""

    id: str
    summary: str
    references: Sequence[str]
    document: Document | None = None
    fields: Mapping[str, Any] = NO_FIELDS  # the record's other columns
    rival: str = ""  # the summary of the system that the declaration names as `against`

    def on_one_line(self) -> tuple[str, list[str]]:
        """The summary and the references, for a metric that knows no sentences."""
        return " ".join(self.summary.split()), [" ".join(text.split()) for text in self.references]


class Metric(BaseModel):
    """The base class of metrics for summaries. Define `declare` and `count`.

    Each field of a subclass is a typed parameter. sumlab adds the intervals and the paired tests.

    Examples
    --------
    >>> import sumlab
    >>> class Marks(sumlab.Metric):
    ...     mark: str = ","
    ...     def declare(self):
    ...         return sumlab.MetricDeclaration(measures=[sumlab.Measure("marks", "Marks")])
    ...     def count(self, cases, scoring):
    ...         return [{"marks": case.summary.count(self.mark)} for case in cases]
    >>> sumlab.rouge("Rain, wind, hail.", "A storm.", metrics=[Marks])
    {'marks': 2.0}
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    def declare(self) -> MetricDeclaration:
        """The measures that it gives, and what it needs."""
        raise NotImplementedError

    def count(self, cases: Sequence[Case], scoring: Scoring) -> Sequence[Counted]:
        """Score a batch of one system's summaries.

        Parameters
        ----------
        cases : list of Case
            Each has an `id`, a `summary` and its `references`, all with one sentence a line.
            It has its `document` if the declaration says `needs_source`. Its `fields` are the
            record's other columns.
        scoring : Scoring
            The rules of scoring, such as `language`, `stem` and the rule for several `references`.

        Returns
        -------
        list of dict
            For each case, its values by name. A number is averaged over the documents. The three
            numbers hits, predicted and gold become `<name>_precision`, `_recall` and `_f1`. None
            says that the summary could not be scored.
        """
        raise NotImplementedError

    def figures(self, sums: Mapping[str, Array]) -> Mapping[str, Array]:
        """Define this where a figure is not a mean but a formula, as corpus-level BLEU is.

        `sums` has each of `count`'s numbers summed over the documents, as an array with one
        element for each bootstrap sample. Return such an array for each measure.
        """
        raise NotImplementedError

    def signature(self, scoring: Scoring) -> str:
        """The settings that a reader needs to repeat the figure."""
        return ""

    @property
    def has_formula(self) -> bool:
        return type(self).figures is not Metric.figures
