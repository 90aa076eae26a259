"""What was written against a release, and what was stored with it, still works."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

RELEASES = ["64e9e63", "c14fd76"]


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_calls_give_the_same_and_its_stored_study_reruns(release, shared):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        [sys.executable, shared / "released/check", release, "--rerun"],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
