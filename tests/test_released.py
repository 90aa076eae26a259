"""What was written against a release, and what was stored with it, still works."""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import sumlab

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


def unpacked(release, shared, folder):
    with tarfile.open(shared / "released" / release / "study.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "results/old"


@pytest.mark.parametrize("release", RELEASES)
def test_a_stored_studys_scores_make_its_paper_table(release, shared, tmp_path):
    study = unpacked(release, shared, tmp_path)
    table = sumlab.table(sumlab.load_scores(study))
    wanted = {"system": "lead", "metric": "rouge1_f1", "split": "test", "profile": "corrected"}
    rows = pq.read_table(study / "scores.parquet").to_pylist()
    figures = [r["value"] for r in rows if wanted.items() <= r.items() and r["seed"] is None]
    assert figures
    for text in (str(table), table.latex()):
        (line,) = (line for line in text.splitlines() if line.startswith("lead "))
        assert all(f"{100 * figure:.1f}" in line for figure in figures)


@pytest.mark.parametrize(
    ("release", "corpus"), [("64e9e63", "."), ("c14fd76", "corpora/towns"), ("412c4cb", ".")]
)
def test_a_stored_study_is_the_gold_for_its_own_summaries(release, corpus, shared, tmp_path):
    study = unpacked(release, shared, tmp_path) / corpus
    rule = "best-f1" if corpus == "corpora/towns" else "average"
    summaries = [study / "predictions/summarizers.parquet"]
    found = sumlab.compare(summaries, study, metrics=["rouge2"], reference_rule=rule)
    wanted = {"system": "lead", "metric": "rouge2_f1", "split": "test", "profile": "corrected"}
    rows = pq.read_table(study / "scores.parquet").to_pylist()
    (stored,) = (r["value"] for r in rows if wanted.items() <= r.items() and r["seed"] is None)
    (again,) = found.query("system == 'lead' and metric == 'rouge2_f1'").value
    assert again == pytest.approx(stored)
