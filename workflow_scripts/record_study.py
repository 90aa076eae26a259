"""Record the resolved config, seeds, package versions and corpus checksums."""

import hashlib
import json
from pathlib import Path

from sumlab.core.jobs import Job, run, tell
from sumlab.core.tables import FORMAT_VERSION


def main(job: Job) -> None:
    checksums = {
        path: hashlib.sha256(Path(path).read_bytes()).hexdigest() for path in job.input.tables
    }
    record = job.params.record | {"versions": job.params.versions, "checksums": checksums}
    Path(job.output.record).write_text(json.dumps({"format": FORMAT_VERSION} | record, indent=1))
    for reason, names in record["left_out"].items():
        tell(f"Left out, as {reason}: {', '.join(names)}")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
