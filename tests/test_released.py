"""What was written against a release, and what was stored with it, still works."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

# A rerun takes minutes, so `make test-released` has that of the older release.
CHECKS = [
    "c14fd76 --rerun",
    "64e9e63",
    pytest.param("64e9e63 --rerun", marks=pytest.mark.released),
]


@pytest.mark.parametrize("check", CHECKS)
def test_a_releases_calls_give_the_same_and_its_stored_study_reruns(check, shared):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        [sys.executable, shared / "released/check", *check.split()],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
