"""The protocols of a study's stored outputs."""

from pathlib import Path

from sumlab.evaluation.protocols import protocol_of
from sumlab.methods.running.system import StoredOutput
from sumlab.tables.parquet import read_remarks
from sumlab.tables.predictions import read_given
from sumlab.tables.scores import SCORES


def protocol_of_stored(stored: StoredOutput, queries_from_references: bool) -> str:
    system, given = stored.system, read_given(stored.paths())
    return system.protocol or protocol_of(system.task, given, queries_from_references)


def read_protocols(path: Path) -> dict[str, str]:
    """By system, of a study's gathered summaries. Format 1 has them only in the study's scores."""
    if protocols := read_remarks(path).get("protocols"):
        return protocols
    scores = path.resolve().parent.with_name("scores.parquet")
    rows = SCORES.read(scores) if scores.is_file() else []
    return {row["system"]: row["protocol"] for row in rows if row["task"] == "summarization"}
