"""Several systems' summaries in one data frame: a column for each system, or a row for each
summary."""

from collections.abc import Mapping, Sequence
from typing import Any

from sumlab.core.errors import InputError, listed
from sumlab.reading.columns import UnknownColumn, matching, option_for
from sumlab.reading.delimited import plain_name
from sumlab.reading.ids import IDS, as_id
from sumlab.reading.indexes import has_ids
from sumlab.reading.samples import SAMPLE_COLUMNS

WHERE = "the data frame of systems"
Named = Mapping[str, Sequence[str]]  # by field, the columns that the user named


def systems_in_frame(frame: Any, named: Named) -> dict[Any, Any]:
    """By name, each system's summaries as a series or a list. `named` has only the fields for
    which the frame has the user's column."""
    if frame.columns.has_duplicates:
        raise InputError(f"{WHERE}: two columns have one name")
    if "system" in frame.index.names:
        frame = frame.reset_index("system")
    if ids := _columns(frame, named["id"]) if "id" in named else _columns(frame, IDS)[:1]:
        rows = frame[ids].itertuples(index=False)
        index = ["-".join(as_id(part, WHERE) for part in row) for row in rows]
        frame = frame.drop(columns=ids).set_axis(index).rename_axis("id")
    if systems := _columns(frame, ["system"]):
        return _in_rows(frame, systems[0], named.get("output", ["summary"]))
    if "output" in named:
        raise InputError(f"{WHERE}: each column is a system, so one for 'output' cannot apply")
    return {column: frame[column] for column in frame.columns}


def named_in_frame(frame: Any, named: Named) -> Named:
    """A column of ids may be meant for the references alone."""
    if "output" in named and not _columns(frame, named["output"]):
        raise UnknownColumn(WHERE, "output", named["output"][0], list(map(str, frame.columns)))
    return {f: named[f] for f in ("id", "output") if _columns(frame, named.get(f, ()))}


def _columns(frame: Any, names: Sequence[str]) -> list[Any]:
    by_plain_name = {plain_name(str(column)): column for column in frame.columns}
    return [by_plain_name[name] for name in matching(names, by_plain_name)]


def _in_rows(frame: Any, system: Any, names_of_summary: Sequence[str]) -> dict[Any, Any]:
    found = _columns(frame, names_of_summary)
    if len(found) != 1:
        raise InputError(
            f"{WHERE}: expected one column of summaries among {listed(map(str, frame.columns))}; "
            f"name it with {option_for('output')}"
        )
    if frame[system].isna().any():
        raise InputError(f"{WHERE}: a row has no system")
    if (samples := _columns(frame, SAMPLE_COLUMNS)) and has_ids(frame):
        by_name = frame.groupby(system, sort=False, observed=True)
        return {name: _by_sample(own, samples[0], found[0], name) for name, own in by_name}
    by_system = dict(list(frame.groupby(system, sort=False, observed=True)[found[0]]))
    if has_ids(frame):
        return by_system
    # Any other column could hold the ids, and a shuffled index shows that the order is lost.
    is_in_order = all(own.index.is_monotonic_increasing for own in by_system.values())
    if len(frame.columns) > 2 or not is_in_order:
        raise InputError(
            f"{WHERE}: has no `id` that says which document a row is of; name that column with "
            f"{option_for('id')}"
        )
    return {name: own.tolist() for name, own in by_system.items()}


def _by_sample(rows: Any, sample: Any, summary: Any, name: object) -> Any:
    """A frame with a column for each of a system's samples, if it has several."""
    if not rows.index.has_duplicates:
        return rows[summary]
    counts = rows.groupby([rows.index, sample], observed=True).size().unstack(fill_value=0)
    if not (counts == 1).all(axis=None):
        raise InputError(f"{WHERE}: each sample of '{name}' needs one row for each document")
    return rows.pivot(columns=sample, values=summary)
