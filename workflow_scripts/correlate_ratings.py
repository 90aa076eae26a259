"""Set each of the study's metrics against its ratings."""

import json
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.parquet as pq

from sumlab.core.counts import RATED
from sumlab.evaluation.captions import cuts_of
from sumlab.judgments.correlating import correlations_of, remarks_on
from sumlab.judgments.metric_scores import Cells
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.parquet import read_json
from sumlab.workflow.jobs.ratings import CorrelateJob
from sumlab.workflow.running import Outputs, run


def main(job: CorrelateJob, output: Outputs) -> None:
    record, measures = read_json(job.raters), job.measures
    criteria = [m.name for m in measures if m.name.startswith(RATED)]
    ratings = cells_of(job.document_scores, criteria, None)
    record["correlations"] = []
    if ratings:
        ids = sorted({name for cells in ratings.values() for name, _ in cells})
        metrics = [m.name for m in measures if m.name not in criteria]
        found = cells_of(job.document_scores, [*metrics, *map(cuts_of, metrics)], ids)
        scores = {
            m.name: {key: -v if m.lower_is_better else v for key, v in found[m.name].items()}
            for m in measures
            if m.name in found
        }
        groups = CorpusTables(job.documents).groups
        if scores:
            record["correlations"] = correlations_of(scores, ratings, groups, job.resamples).rows
            breaks = f"breaks:{job.sentence_breaks}"
            record["remarks"] = list(remarks_on(list(scores), found, breaks))
    Path(output.record).write_text(json.dumps(record, indent=1))


def cells_of(paths: list[str], measures: list[str], ids: list[str] | None) -> dict[str, Cells]:
    """Of the summaries that were rated, which are each system's first seed's."""
    wanted = pc.field("metric").isin(measures) & (pc.field("profile") == "corrected")
    wanted &= pc.field("reference") == "human"
    if ids:
        wanted &= pc.field("document_id").isin(ids)
    found: dict[str, Cells] = {}
    for path in paths:
        # The mean over seeds has no seed, and comes last.
        for row in pq.read_table(path, filters=wanted).sort_by("seed").to_pylist():
            cells = found.setdefault(row["metric"], {})
            cells.setdefault((row["document_id"], row["system"]), row["value"])
    return found


if __name__ == "__main__":
    run(main, globals()["snakemake"])
