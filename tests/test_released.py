"""What was written against a release, and what was stored with it, still works."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

RELEASES = ["64e9e63", "c14fd76", "412c4cb"]
# A rerun makes the same calls first. It takes minutes, so it is left to `make test-slow`.
RERUNS = [pytest.param(f"{release} --rerun", marks=pytest.mark.slow) for release in RELEASES]


@pytest.mark.parametrize("check", [RELEASES[-1], *RERUNS])
def test_a_releases_calls_give_the_same_and_its_stored_study_reruns(check, shared):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        [sys.executable, shared / "released/check", *check.split()],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
