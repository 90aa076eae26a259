"""A finished study's scores, and the table that shows scores to people."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sumlab.core.counts import Row
from sumlab.core.errors import InputError, wrong_type
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.evaluator import TASK
from sumlab.evaluation.frames import from_frame, records_in
from sumlab.metrics.words import LENGTH
from sumlab.reading.frames import is_frame
from sumlab.report.paper_table import USUAL
from sumlab.report.results import Results
from sumlab.report.table import Table
from sumlab.tables.parquet import read_json
from sumlab.tables.scores import SCORES

if TYPE_CHECKING:
    import pandas
    import pyarrow

_KEY = (*SCORES.key, "value")


def load_scores(study: str | Path) -> "pyarrow.Table":
    """Read all the scores of a finished study.

    Parameters
    ----------
    study : str or Path
        The study's folder, such as "results/aclsum".

    Returns
    -------
    pyarrow.Table
        The study's `scores.parquet`. Call `.to_pandas()` for a data frame. A row has the `task`,
        `corpus`, `split`, `protocol`, `reference`, `system`, `seed`, `profile` and `metric`, with
        the `value`, its interval from `ci_low` to `ci_high`, the number `n` of documents, and the
        `signature`. The row without a seed is the mean over the seeds.

    Examples
    --------
    >>> import sumlab
    >>> scores = sumlab.load_scores("results/news").to_pandas()
    >>> main = scores.query("protocol == 'document' and profile == 'corrected'")
    >>> sorted(main[main.metric == "rouge1_f1"].system)
    ['lead', 'lexrank', 'mine']
    """
    if not isinstance(study, str | Path):
        raise wrong_type("study", "the path of a study's folder", study)
    if not Path(study, "scores.parquet").is_file():
        raise InputError(f"{study}: holds no scores.parquet; name a finished study's folder")
    scores = SCORES.arrow(Path(study, "scores.parquet"))
    # `table` finds the study again by this. `to_pandas` turns it into the frame's `attrs`.
    about = {
        "index_columns": [],
        "columns": [],
        "attributes": {"study": str(Path(study).resolve())},
    }
    return scores.replace_schema_metadata({**scores.schema.metadata, "pandas": json.dumps(about)})


def table(
    scores: "pandas.DataFrame | pyarrow.Table",
    task: Literal["summarization", "linking", "facets"] = "summarization",
) -> Table:
    """Lay out scores as the table for a paper: best first, in points, with intervals and marks.

    Parameters
    ----------
    scores : pandas.DataFrame or pyarrow.Table
        What one call of `compare` or `load_scores` returned. Rows may have been left out, and the
        systems of `compare` renamed. If a metric of the usual columns was left out, the table has
        a column for each metric that was kept.
    task : {"summarization", "linking", "facets"}
        Which of a study's tasks the table is of.

    Returns
    -------
    Table
        It prints itself in a terminal and in a notebook, and `.latex()` gives its LaTeX. Of a
        study, that is the paper table of its report.

    Examples
    --------
    >>> import sumlab
    >>> references = [f"The dam at site {n} broke in May." for n in range(8)]
    >>> systems = {"old": ["A dam broke."] * 8, "new": ["The dam broke in May."] * 8}
    >>> print(sumlab.table(sumlab.compare(systems, references, metrics=["rouge1"])))
    System    R-1                 Words
    --------  ------------------  -------
    new       76.9↑ [76.9, 76.9]  5
    old       36.4 [36.4, 36.4]   3
    Summaries. Over 8 documents, tested against old. R is ROUGE F1, in points. ...
    """
    if hasattr(scores, "to_pandas") and hasattr(scores, "schema"):
        scores = scores.to_pandas()
    if not is_frame(scores):
        raise wrong_type("scores", "what `compare` or `load_scores` returns", scores)
    if task not in ("summarization", "linking", "facets"):
        raise InputError(f"unknown task '{task}'; use summarization, linking or facets")
    if "study" in scores.attrs:
        return Table(_corpora_of(Path(scores.attrs["study"]), records_in(scores)), task)
    comparison = from_frame(scores)
    _show_what_was_kept(comparison, scores.attrs["metrics"])
    return Table({"": comparison}, task)


def _corpora_of(study: Path, kept: list[Row]) -> dict[str, Results]:
    """Each with those of its scores that the user has kept."""
    if lacking := [column for column in _KEY if kept and column not in kept[0]]:
        raise InputError(f"expected the columns of `load_scores`, but '{lacking[0]}' is missing")
    names = read_json(study / "study.json").get("corpora")
    folders = [study / "corpora" / name for name in names] if names else [study]
    corpora = [Results.read(folder) for folder in folders]
    wanted, stored = set(map(_key, kept)), {_key(r) for each in corpora for r in each.all_scores}
    if not wanted <= stored:
        raise InputError(
            f"these are not the scores in {study}; rows may be left out, but not renamed, rounded "
            "or added. If the study has run since, call `load_scores` again"
        )
    found = {}
    for whole in corpora:
        part = whole.with_only(row for row in whole.all_scores if _key(row) in wanted)
        _show_what_was_kept(part, (row["metric"] for row in whole.find(task=TASK)))
        found[whole.record["corpus"]["name"]] = part
    return found


def _show_what_was_kept(comparison: Comparison, all_metrics: Iterable[str]) -> None:
    """Whoever leaves out one of the table's scores is choosing its columns."""
    kept = list(dict.fromkeys(row["metric"] for row in comparison.find(task=TASK)))
    left_out, asked = set(all_metrics).difference(kept), comparison.design.columns
    is_choosing = not left_out.isdisjoint(set(asked or USUAL[TASK]) - {LENGTH.name})
    columns = kept if is_choosing else [name for name in asked if name not in left_out]
    comparison.design = replace(comparison.design, columns=columns)


def _key(score: Row) -> tuple[Any, ...]:
    return tuple(score[column] for column in _KEY)
