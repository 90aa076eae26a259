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
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    record = {
        "format": FORMAT_VERSION,
        **job.params.record,
        "versions": versions_behind([*job.input.scores, *job.input.predictions]),
        "checksums": {path: checksum(path) for path in job.input.tables},
    }
    record["left_out"] = merge_notes([record["left_out"], *notes_by_part(job.input.scores)])
    record["warnings"] += read_json(job.input.warnings)
    for path in job.input.ratings:
        record["ratings"] = read_json(path)
        record["warnings"] += record["ratings"].pop("warnings")
    record["warnings"] += each_kind_once(job.input.scores)
    sources = {
        (each.system.family, each.system.name): each.sources() for each in job.params.outputs
    }
    for system in record["systems"]:
        system["data"] = data_behind(sources.get((system["family"], system["name"]), []))
    Path(job.output.record).write_text(json.dumps(record, indent=1))
    for warning in job.params.warnings:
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
        generation |= made.get("notes", {}).get("generation", {})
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
