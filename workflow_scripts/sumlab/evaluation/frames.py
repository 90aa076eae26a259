"""A comparison as the data frame that `compare` returns, and that frame as a comparison again."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sumlab.core.counts import Measure, Row
from sumlab.core.errors import InputError
from sumlab.core.hashing import digest
from sumlab.evaluation import captions
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import TASK
from sumlab.evaluation.protocols import BY_STRICTNESS
from sumlab.evaluation.ranking import is_ranked

if TYPE_CHECKING:
    import pandas

_MAY_BE_MISSING = ("ci_low", "ci_high", "p", "detectable", "difference")
_FIGURES = ("metric", "value", *_MAY_BE_MISSING, "n", "signature")
_NEEDED = ("system", *_FIGURES, "baseline", "seeds", "protocol")
# A frame holds one table, so all of its rows have these.
_SCOPE = {"task": TASK, "split": "test", "reference": "human", "profile": "corrected", "seed": None}


def to_frame(comparison: Comparison) -> "pandas.DataFrame":
    """What a row cannot say, such as a measure's label, is in the frame's `attrs`."""
    import pandas

    protocols = {row["system"]: row["protocol"] for row in comparison.scores}
    names = comparison.design.baselines[TASK]
    baselines = {protocols[name]: name for name in names if name in protocols}
    parts: dict[Any, Comparison] = {None: comparison, **comparison.slices}
    records = [
        ({"slice": label} if comparison.by else {})
        | _record(part, score, baselines.get(score["protocol"], ""))
        for label, part in parts.items()
        for score in part.scores
    ]
    frame = pandas.DataFrame(records).astype(dict.fromkeys(_MAY_BE_MISSING, float))
    frame.attrs = {
        "measures": [list(measure) for measure in comparison.design.measures[TASK]],
        "by": comparison.by,
        "columns": list(comparison.design.columns),
        "metrics": list(dict.fromkeys(row["metric"] for row in records)),
        "figures": sorted({_digest_of_figures(row) for row in records}),
    }
    return frame


def from_frame(frame: "pandas.DataFrame") -> Comparison:
    """Its rows may have been filtered or sorted, and its systems renamed."""
    by_slice: dict[str | None, list[Row]] = {}
    for record in _checked_records(frame):
        by_slice.setdefault(record.get("slice"), []).append(record | _SCOPE)
    parts = {label: _comparison_of(rows, frame.attrs) for label, rows in by_slice.items()}
    if len(parts) == 1:  # perhaps one slice alone
        return next(iter(parts.values()))
    if None not in parts:
        raise InputError(
            "keep the rows of all documents, which have no `slice`, or one slice alone"
        )
    whole = parts[None]
    whole.by = frame.attrs["by"]
    whole.slices = {label: part for label, part in parts.items() if label is not None}
    return whole


def _comparison_of(rows: list[Row], attrs: Mapping[Any, Any]) -> Comparison:
    # A baseline's own rows name it as it was called when the others were tested against it.
    renamed = {r["baseline"]: r["system"] for r in rows if r["baseline"] and r["p"] is None}
    tests: list[Row] = [
        row | {"p_holm": row["p"], "baseline": renamed.get(row["baseline"], row["baseline"])}
        for row in rows
        if row["p"] is not None
    ]
    given_more = [row for name in BY_STRICTNESS[1:] for row in rows if row["protocol"] == name]
    design = Design(
        {TASK: [Measure(*fields) for fields in attrs["measures"]]},
        {TASK: list(dict.fromkeys(test["baseline"] for test in tests))},
        columns=attrs["columns"],
        apart=list(dict.fromkeys(row["system"] for row in given_more)),
    )
    return Comparison(rows, tests, design)


def _checked_records(frame: "pandas.DataFrame") -> list[Row]:
    """Marks and captions hold only for the figures of one comparison, as they were computed."""
    if "figures" not in frame.attrs:
        raise InputError(
            "expected what one call of `compare` or `load_scores` returned, but this data frame "
            "lacks its `attrs`, as it does once it is saved or is joined with another; to have "
            "more systems in one table, compare them in one call"
        )
    if lacking := [column for column in _NEEDED if column not in frame.columns]:
        raise InputError(f"expected the columns that `compare` gave, but '{lacking[0]}' is missing")
    records = [row | {"system": str(row["system"])} for row in records_in(frame)]
    if not records:
        raise InputError("there are no scores to make a table of")
    if not set(map(_digest_of_figures, records)) <= set(frame.attrs["figures"]):
        raise InputError(
            "these are not the figures that `compare` gave; rows may be left out and systems "
            "renamed, and the table does its own rounding and scaling"
        )
    if len({(row.get("slice"), row["system"], row["metric"]) for row in records}) < len(records):
        raise InputError("expected one score for each system and metric, but one has two")
    return records


def _digest_of_figures(row: Row) -> str:
    return digest([row[column] for column in _FIGURES])


def records_in(frame: Any) -> list[Row]:
    """With None for a missing value, as JSON has it."""
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _record(comparison: Comparison, score: Row, baseline: str) -> Row:
    """p is Holm's."""
    test = comparison.test(score, baseline) or {}
    reasons = captions.why_not_ranked(score), captions.why_no_interval(score)
    return {key: score[key] for key in ("system", "metric", "value", "ci_low", "ci_high")} | {
        "p": test.get("p_holm"),
        "detectable": test.get("detectable"),
        "n": score["n"],
        "groups": captions.groups_of(score),
        "protocol": score["protocol"],
        "ranked": is_ranked(score),
        "reason": "; ".join(filter(None, reasons)) or None,
        "baseline": baseline if test or score["system"] == baseline else None,
        "difference": test.get("difference"),
        "seeds": score["seeds"],
        "signature": score["signature"],
    }
