"""What a whole command costs, with its start-up and its child processes."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

# A process counts its parent's memory until it has more, so a small one stands in between.
_MEASURE = """
import resource, subprocess, sys
code = subprocess.call(sys.argv[1:], stdout=sys.stderr)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(code, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    cpu_seconds: float
    peak_mb: float  # of the largest process


def cost_of(folder: Path, *arguments: str, exit_code: int = 0, release: Path | None = None) -> Cost:
    """Of `python -m` with the arguments. The output goes to a log in the folder. `release` is the
    tree of another sumlab, to run in place of this one."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, "-m", *arguments]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    library = {"PYTHONPATH": str(release.resolve() / "workflow_scripts")} if release else {}
    with (folder / "output.log").open("w") as log:
        printed = subprocess.check_output(
            command, cwd=folder, stderr=log, env=os.environ | {"PATH": path} | library
        )
    code, cpu_seconds, peak_mb = map(float, printed.split())
    if code != exit_code:
        raise RuntimeError((folder / "output.log").read_text()[-3000:])
    return Cost(cpu_seconds, peak_mb)


def cost_of_study(
    folder: Path, config: object, *arguments: str, release: Path | None = None
) -> Cost:
    (folder / "study.yaml").write_text(json.dumps(config))
    return cost_of(
        folder, "sumlab", "run", *arguments, "--configfile", "study.yaml", release=release
    )
