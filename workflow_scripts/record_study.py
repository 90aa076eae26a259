"""Record the resolved config and seeds, the corpus's checksums, and what the jobs ran on."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sumlab.core.plugins.registry import TASKS
from sumlab.core.progress import tell
from sumlab.tables.left_out import Notes, merge_notes, notes_in
from sumlab.tables.parquet import FORMAT_VERSION, read_json, read_remarks
from sumlab.tables.scores import SCORES
from sumlab.workflow.fingerprints import data_behind, fingerprints_behind
from sumlab.workflow.jobs.report import RecordJob
from sumlab.workflow.running import Outputs, run


def main(job: RecordJob, output: Outputs) -> None:
    record = {
        "format": FORMAT_VERSION,
        **job.record,
        "versions": versions_behind([*job.scores, *job.prediction_tables]),
        "checksums": {path: checksum(path) for path in job.corpus_tables},
    }
    record["left_out"] = merge_notes([record["left_out"], *notes_by_part(job.scores)])
    record["warnings"] += read_json(job.corpus_warnings)
    for path in job.ratings:
        record["ratings"] = read_json(path)
        record["warnings"] += record["ratings"].pop("warnings")
    record["warnings"] += each_kind_once(job.scores)
    for stored in job.predictions:
        if description := record["descriptions"].get(stored.system.path):  # toplines have none
            description["files"] = data_behind(stored.sources()) | description["files"]
    Path(output.record).write_text(json.dumps(record, indent=1))
    for warning in job.sweep_warnings:
        tell(f"warning: {record['corpus']['name']}: {warning}")
    for reason, names in record["left_out"].items():
        tell(f"Left out, as {reason}: {', '.join(names)}")


def each_kind_once(tables: list[str]) -> list[str]:
    """Of a warning for both dev and test documents, the latter."""
    by_kind: dict[str, str] = {}
    for path in tables:
        by_kind |= read_remarks(path)["warnings"]
    return list(by_kind.values())


def notes_by_part(tables: list[str]) -> Iterator[Notes]:
    """What was scored on one part, but left out of the other, is named with that part."""
    scored = {
        f"{family}/{row['system']}"
        for row in SCORES.read_all(tables)
        for family, task in TASKS.items()
        if row["task"] == task
    }
    for path in tables:
        where = f" on {Path(path).parent.name} documents"
        yield {
            reason: [name + where if name in scored else name for name in names]
            for reason, names in notes_in([path]).items()
        }


def checksum(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def versions_behind(outputs: list[str]) -> dict[str, Any]:
    """Each environment that made a part of them, with the rules that ran in it."""
    rules: dict[str, set[str]] = {}
    models: dict[str, str] = {}
    generation: dict[str, Any] = {}  # local language models' own settings
    for made in fingerprints_behind(outputs):
        generation |= made["notes"].get("generation", {})
        rules.setdefault(json.dumps(made["environment"]), set()).add(made["rule"])
        models |= {name: model["commit"] for name, model in made["models"].items()}
    environments = [{"rules": sorted(rules[text]), **json.loads(text)} for text in sorted(rules)]
    return {
        "environments": environments,
        "models": dict(sorted(models.items())),
        "generation": dict(sorted(generation.items())),
    }


if __name__ == "__main__":
    run(main, globals()["snakemake"])
