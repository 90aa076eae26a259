"""Metrics set against people's ratings of the same summaries."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

import numpy as np

from sumlab.core.counts import Row
from sumlab.core.documents import Array
from sumlab.core.errors import InputError, unknown, warn
from sumlab.core.folds import groups_of
from sumlab.core.notices import warnings_by_kind
from sumlab.evaluation.captions import WAS_CUT, counted, cuts_of, rouge_l_among
from sumlab.evaluation.evaluator import Evaluator
from sumlab.evaluation.metric_specs import metrics_named
from sumlab.judgments.metric_scores import Cells, asked_for, entry_for, examples_in, scored
from sumlab.judgments.reading import Judgment, check_each_is_rated_once
from sumlab.reading.delimited import plain_name
from sumlab.reading.record_reader import RecordReader
from sumlab.scoring import Scoring
from sumlab.statistics.correlation import Layout, correlation_rows


@dataclass
class Correlations:
    rows: list[Row]
    scores: dict[str, Array]  # by metric, a number for each rated summary
    ratings: dict[str, Array]  # by criterion, likewise
    layout: Layout
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on the metrics, for under every table


def correlations_of(
    scores: Mapping[str, Cells],
    ratings: Mapping[str, Cells],
    groups: Mapping[str, str],
    resamples: int,
) -> Correlations:
    """`groups` has the group of each document that is in one."""
    rated = sorted({key for cells in ratings.values() for key in cells})
    ids, systems = zip(*rated, strict=True)
    names = ids, systems, [f"group {groups[id]}" if id in groups else f"alone {id}" for id in ids]
    layout = Layout(*(np.unique(each, return_inverse=True)[1] for each in names))

    def arrays(tables: Mapping[str, Cells]) -> dict[str, Array]:
        return {
            name: np.array([cells.get(key, np.nan) for key in rated], float)
            for name, cells in tables.items()
        }

    x, y = arrays(scores), arrays(ratings)
    return Correlations(list(correlation_rows(x, y, layout, resamples)), x, y, layout)


def correlate_judgments(
    judgments: Sequence[Judgment],
    metrics: Sequence[Any],
    criteria: Sequence[str],
    scoring: Scoring,
    resamples: int,
) -> Correlations:
    """A metric is a column of the table, or is computed. The other columns are the criteria."""
    for judgment in judgments:
        if not judgment.system:
            raise InputError(
                f"{judgment.where}: a blind sheet; name it under a study's `judgments`"
            )
    check_each_is_rated_once(((each.id, each.system), each) for each in judgments)
    columns = {name: _means(judgments, name) for name in judgments[0].numbers}
    has_summaries = any(each.summary is not None for each in judgments)
    if has_summaries and "words" not in metrics:
        metrics = [*metrics, "words"]
    if not metrics:
        raise InputError("name one metric or more")
    names = (metric for metric in metrics if isinstance(metric, str))
    given = {name: plain_name(name) for name in names if plain_name(name) in columns}
    computed = [metric for metric in metrics if metric not in list(given)]
    notes, remarks = list[str](), list[str]()
    by_metric: dict[str, dict[str, Cells]] = {repr(n): {n: columns[given[n]]} for n in given}
    if computed:
        entries = [entry_for(metric, columns) for metric in computed]
        distinct = {repr(entry): entry for entry in entries}.values()
        evaluator = Evaluator(metrics_named(distinct), scoring)
        found, signature = scored(judgments, evaluator)
        by_metric |= {repr(metric): asked_for(metric, evaluator, found) for metric in computed}
        notes.append(signature)
        measures = dict.fromkeys(name for metric in computed for name in by_metric[repr(metric)])
        remarks += remarks_on(list(measures), found, signature)
        for warning in warnings_by_kind(evaluator.notices).values():
            warn(warning)
    rated = criteria or [name for name in columns if name not in given.values()]
    ratings = _ratings(judgments, columns, list(map(plain_name, rated)))
    _warn_of_blanks(judgments, given.values(), "scores")
    scores = {name: cells for metric in metrics for name, cells in by_metric[repr(metric)].items()}
    correlations = correlations_of(scores, ratings, _groups(judgments), resamples)
    return replace(correlations, notes=notes, remarks=remarks)


def remarks_on(
    measures: Sequence[str], found: Mapping[str, Cells], signature: str
) -> Iterator[str]:
    """`found` has all figures that were computed, with those that say which summaries were cut."""
    for name in measures:
        cuts = found.get(cuts_of(name), {}).values()
        if cut := sum(map(bool, cuts)):
            summaries = counted(len(cuts), "summary", "summaries")
            yield f"{name}: {WAS_CUT}, in {cut:,} of {summaries}."
    if sentence := rouge_l_among((name, signature) for name in measures):
        yield sentence


def _ratings(
    judgments: Sequence[Judgment], columns: Mapping[str, Cells], criteria: Sequence[str]
) -> dict[str, Cells]:
    for name in criteria:
        if name not in columns:
            raise InputError(unknown("criterion", name, columns))
    ratings = {name.replace(" ", "_"): columns[name] for name in criteria}
    if not any(ratings.values()):
        raise InputError(f"{judgments[0].where}: found no column of ratings")
    _warn_of_blanks(judgments, criteria, "ratings")
    return ratings


def _warn_of_blanks(judgments: Sequence[Judgment], columns: Iterable[str], kind: str) -> None:
    for name in columns:
        if blank := sum(each.numbers[name] is None for each in judgments):
            warn(f"{blank} of {len(judgments)} {kind} of {name} are blank, and do not count")


def _groups(judgments: Sequence[Judgment]) -> dict[str, str]:
    """As in a corpus."""
    reader = RecordReader(sentence_breaks="lines", is_gold=True, splits_text=False)
    return groups_of(examples_in(judgments, reader).values())


def _means(judgments: Sequence[Judgment], column: str) -> Cells:
    """Each summary's mean over its raters, in decimals, so that means which are equal on paper are
    equal here."""
    numbers: dict[tuple[str, str], list[Decimal]] = {}
    for each in judgments:
        if (number := each.numbers[column]) is not None:
            numbers.setdefault((each.id, each.system), []).append(Decimal(str(number)))
    return {key: float(sum(values) / len(values)) for key, values in numbers.items()}
