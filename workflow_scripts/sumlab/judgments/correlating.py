"""Metrics set against people's ratings of the same summaries."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

import numpy as np

from sumlab.core.counts import Row
from sumlab.core.documents import Array
from sumlab.core.errors import InputError, unknown, warn
from sumlab.core.notices import warnings_by_kind
from sumlab.evaluation.captions import WAS_CUT, counted, cuts_of, rouge_l_among
from sumlab.evaluation.evaluator import Evaluator
from sumlab.evaluation.metric_specs import metrics_named
from sumlab.evaluation.slices import slices_by_value
from sumlab.judgments.metric_scores import Cells, asked_for, entry_for, examples_in, scored
from sumlab.judgments.reading import Judgment, check_each_is_rated_once
from sumlab.reading.delimited import plain_name
from sumlab.reading.record_reader import RecordReader
from sumlab.reading.sources import text_key
from sumlab.reading.splits import SPLITS, with_eval_settled
from sumlab.scoring import Scoring
from sumlab.statistics.correlation import Layout, correlation_rows
from sumlab.statistics.detection import detection_rows, has_two_classes


@dataclass
class Correlations:
    rows: list[Row]
    scores: dict[str, Array]  # by metric, a number for each rated summary
    ratings: dict[str, Array]  # by criterion, likewise
    layout: Layout
    systems: list[str]  # the names, by their numbers in the layout
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on the metrics, for under every table
    by: str = ""  # the column whose values have rows of their own, each with its `slice`


def correlations_of(
    scores: Mapping[str, Cells],
    ratings: Mapping[str, Cells],
    groups: Mapping[str, str],
    resamples: int,
    dev: Collection[str] = (),
) -> Correlations:
    """`groups` has the group of each document that is in one. For ratings of two values, the `dev`
    documents choose the threshold, and are in no figure."""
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
    is_dev, binary = np.array([id in dev for id in ids]), [n for n in y if has_two_classes(y[n])]
    scored = y | {name: np.where(is_dev, np.nan, y[name]) for name in binary}
    rows = list(correlation_rows(x, scored, layout, resamples))
    for name in binary:
        detected = detection_rows(x, y[name], layout, is_dev, resamples)
        rows += [{"metric": row["metric"], "criterion": name} | row for row in detected]
    return Correlations(rows, x, scored, layout, sorted(set(systems)))


def correlate_judgments(
    judgments: Sequence[Judgment],
    metrics: Sequence[Any],
    criteria: Sequence[str],
    scoring: Scoring,
    resamples: int,
    by: str | None = None,
) -> Correlations:
    """A metric is a column of the table, or is computed. The other columns are the criteria."""
    for judgment in judgments:
        if not judgment.system:
            raise InputError(
                f"{judgment.where}: a blind sheet; name it under a study's `judgments`"
            )
    check_each_is_rated_once(((each.id, each.system), each) for each in judgments)
    slices, dev = _slices(judgments, by) if by else {}, _dev_documents(judgments)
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
    groups = _groups(judgments)
    whole = correlations_of(scores, ratings, groups, resamples, dev)
    if by:
        whole.rows = [{"slice": None} | row for row in whole.rows]
    for label, keys in slices.items():
        own = {name: {k: cells[k] for k in keys if k in cells} for name, cells in ratings.items()}
        rows = (
            correlations_of(scores, own, groups, resamples, dev).rows if any(own.values()) else []
        )
        whole.rows += [{"slice": label} | row for row in rows]
    return replace(whole, notes=notes, remarks=remarks, by=by or "")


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
    """Documents with one text are one group, unless they name another."""
    reader = RecordReader(sentence_breaks="lines", is_gold=True, splits_text=False)
    documents = (example.document for example in examples_in(judgments, reader).values())
    return {
        each.id: each.group or (text_key((*each.sentences,)) if any(each.sentences) else each.id)
        for each in documents
    }


def _dev_documents(judgments: Sequence[Judgment]) -> set[str]:
    """Those that are not of the test split, if there is one."""
    names = [str(each.record.get("split") or "").strip().lower() for each in judgments]
    splits = with_eval_settled([SPLITS.get(name, "") for name in names])
    if "test" not in splits:
        return set()
    for each, name, split in zip(judgments, names, splits, strict=True):
        if not split:
            raise InputError(f"{each.where}: {unknown('split', name, SPLITS)}")
    test = {each.id for each, split in zip(judgments, splits, strict=True) if split == "test"}
    dev = {each.id for each, split in zip(judgments, splits, strict=True) if split != "test"}
    if both := dev & test:
        raise InputError(f"the id '{min(both)}' is in the test split and in another one")
    return dev


def _slices(judgments: Sequence[Judgment], by: str) -> dict[str, list[tuple[str, str]]]:
    """Each with its summaries' ids and systems."""
    values = {str(n): each.record.get(plain_name(by)) for n, each in enumerate(judgments)}
    slices = slices_by_value(by, values, set(judgments[0].record))
    own = {label: [judgments[int(n)] for n in rows] for label, rows in slices.items()}
    return {label: [(each.id, each.system) for each in rows] for label, rows in own.items()}


def _means(judgments: Sequence[Judgment], column: str) -> Cells:
    """Each summary's mean over its raters, in decimals, so that means which are equal on paper are
    equal here."""
    numbers: dict[tuple[str, str], list[Decimal]] = {}
    for each in judgments:
        if (number := each.numbers[column]) is not None:
            numbers.setdefault((each.id, each.system), []).append(Decimal(str(number)))
    return {key: float(sum(values) / len(values)) for key, values in numbers.items()}
