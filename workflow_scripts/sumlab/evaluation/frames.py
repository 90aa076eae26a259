"""A comparison as the data frame that `compare` returns, and that frame as a comparison again."""

from typing import TYPE_CHECKING, Any

from sumlab.core.counts import Measure, Row
from sumlab.core.errors import InputError
from sumlab.evaluation import captions
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import TASK
from sumlab.evaluation.protocols import BY_STRICTNESS
from sumlab.evaluation.ranking import is_ranked

if TYPE_CHECKING:
    import pandas

_OF_THE_SCORE = ("system", "metric", "value", "ci_low", "ci_high")
_NEEDED = (*_OF_THE_SCORE, "p", "detectable", "difference", "baseline", "n", "seeds", "protocol")
# A frame holds one table, so all of its rows have these.
_SCOPE = {"task": TASK, "split": "test", "reference": "human", "profile": "corrected", "seed": None}


def to_frame(comparison: Comparison) -> "pandas.DataFrame":
    """What a row cannot say, such as a measure's label, is in the frame's `attrs`."""
    import pandas

    protocols = {row["system"]: row["protocol"] for row in comparison.scores}
    names = comparison.design.baselines[TASK]
    baselines = {protocols[name]: name for name in names if name in protocols}
    frame = pandas.DataFrame(
        _record(score, comparison.test(score, baselines.get(score["protocol"], "")))
        for score in comparison.scores
    )
    measures = [list(measure) for measure in comparison.design.measures[TASK]]
    frame.attrs = {"measures": measures, "columns": list(comparison.design.columns)}
    return frame


def from_frame(frame: "pandas.DataFrame") -> Comparison:
    """Its rows may have been filtered or sorted, and its systems renamed."""
    lacking = [column for column in (*_NEEDED, "signature") if column not in frame.columns]
    if lacking or "measures" not in frame.attrs:
        what = f"the column '{lacking[0]}'" if lacking else "the `attrs` that name its measures"
        raise InputError(f"expected what `compare` or `load_scores` returns, but this lacks {what}")
    rows: list[Row] = [record | _SCOPE for record in records_in(frame)]
    if len({(row["system"], row["metric"]) for row in rows}) < len(rows) or not rows:
        raise InputError("expected one score for each system and metric, from one comparison")
    tests: list[Row] = [row | {"p_holm": row["p"]} for row in rows if row["baseline"] is not None]
    present = {row["metric"] for row in rows}
    given_more = [row for name in BY_STRICTNESS[1:] for row in rows if row["protocol"] == name]
    design = Design(
        {TASK: [Measure(*fields) for fields in frame.attrs["measures"]]},
        {TASK: list(dict.fromkeys(test["baseline"] for test in tests))},
        columns=[name for name in frame.attrs["columns"] if name in present],
        apart=list(dict.fromkeys(row["system"] for row in given_more)),
    )
    return Comparison(rows, tests, design)


def records_in(frame: Any) -> list[Row]:
    """With None for a missing value, as JSON has it."""
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _record(score: Row, test: Row | None) -> Row:
    """p is Holm's."""
    test = test or {}
    reasons = captions.why_not_ranked(score), captions.why_no_interval(score)
    return {key: score[key] for key in _OF_THE_SCORE} | {
        "p": test.get("p_holm"),
        "detectable": test.get("detectable"),
        "n": score["n"],
        "groups": captions.groups_of(score),
        "protocol": score["protocol"],
        "ranked": is_ranked(score),
        "reason": "; ".join(filter(None, reasons)) or None,
        "baseline": test.get("baseline"),
        "difference": test.get("difference"),
        "seeds": score["seeds"],
        "signature": score["signature"],
    }
