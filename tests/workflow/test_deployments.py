"""Real conda environments, a real Slurm and real faults. Each has its own make target."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from workflows import QUICK, ROOT, Project

SLICE = QUICK | {"study": "slice", "corpus": {"limit": 6}}
# Every kind of job, with as few of them as that allows.
SMALL = QUICK | {
    "topline": {},
    "seeds": [1],
    "summarizers": [
        "lead",
        "random",
        "sumlab",
        {"name": "ga", "method": "genetic", "position": "learned1"},
    ],
}


def values(project):
    return {tuple(row.values())[:9]: row["value"] for row in project.table()}


@pytest.mark.conda
def test_the_default_study_runs_from_a_launcher_with_snakemake_alone(tmp_path):
    launcher = tmp_path / "launcher"
    subprocess.run([sys.executable, "-m", "venv", launcher], check=True)
    subprocess.run([launcher / "bin/pip", "install", "-q", "snakemake==9.27.2"], check=True)
    assert subprocess.run(
        [launcher / "bin/python", "-c", "import numpy"], capture_output=True
    ).returncode
    with_pip, with_conda = Project(tmp_path / "pip", SLICE), Project(tmp_path / "conda", SLICE)
    with_conda.command[0] = str(launcher / "bin/python")
    conda = Path(shutil.which("conda") or pytest.fail("needs conda on PATH")).parent
    with_conda.environment["PATH"] = f"{launcher}/bin:{conda}:{os.defpath}"
    prefix = os.environ.get("SNAKEMAKE_CONDA_PREFIX", str(ROOT / ".snakemake/conda"))
    with_conda.run("--sdm", "conda", "--conda-prefix", prefix)
    with_pip.run()
    ours, theirs = values(with_conda), values(with_pip)
    assert ours.keys() == theirs.keys()
    differences = {
        key: abs(ours[key] - theirs[key]) for key in ours if abs(ours[key] - theirs[key]) > 1e-9
    }
    print(f"{len(differences)} of {len(ours)} figures differ, in", {key[5] for key in differences})
    assert not [key for key in differences if key[5] in ("lead", "lexrank", "bm25", "topline")]


@pytest.mark.slurm
def test_slurm_gives_the_same_tables(tmp_path):
    local, cluster = (Project.tiny(tmp_path / name, 100, **SMALL) for name in ("local", "cluster"))
    local.run()
    # These suit a small Slurm without accounting.
    plain = [
        "--slurm-status-command",
        "squeue",
        "--slurm-no-account",
        "--slurm-init-seconds-before-status-checks",
        "2",
    ]
    done = cluster.run(
        "--profile", str(ROOT / "profiles/slurm"), *plain, "--seconds-between-status-checks", "2"
    )
    assert (
        "has been submitted with SLURM jobid" in done.stdout
        and "group job light" in done.stdout.lower()
    )
    assert cluster.tables() == local.tables()


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    project = Project.tiny(tmp_path_factory.mktemp("undisturbed"), 100, **SMALL)
    project.run()
    return project.tables()


def resume(project):
    """The commands of docs/cluster.md."""
    project.run("--unlock")
    project.run()


@pytest.mark.faults
def test_ten_kills_change_no_table(tmp_path, undisturbed):
    project = Project.tiny(tmp_path, 100, **SMALL)
    for moment in range(10):
        run = subprocess.Popen(
            project.arguments(), cwd=tmp_path, env=project.environment, text=True,
            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, start_new_session=True,
        )  # fmt: skip
        # Each run gets one or two jobs further, and dies at another point of the next.
        finished = (line for line in run.stderr if line.startswith("Finished jobid"))
        for _ in range(1 + moment % 2):
            next(finished)
        time.sleep(0.17 * moment)
        os.killpg(run.pid, signal.SIGKILL)
        assert run.wait() == -signal.SIGKILL
        project.run("--unlock")
    resume(project)
    assert project.tables() == undisturbed


@pytest.mark.faults
def test_a_full_disk_changes_no_table(tmp_path, undisturbed):
    project, disk = Project.tiny(tmp_path, 100, **SMALL), tmp_path / "results"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200k", "tmpfs", disk], check=True)
    try:
        done = project.run(check=False)
        assert done.returncode and "No space left on device" in done.stdout
        subprocess.run(["mount", "-o", "remount,size=100m", disk], check=True)
        resume(project)
        assert project.tables() == undisturbed
    finally:
        subprocess.run(["umount", disk], check=True)


@pytest.mark.faults
def test_a_download_that_broke_off_is_not_taken_as_done(tmp_path, mirror):
    config = {"study": "s", "corpus": {"format": "clscisumm"}, "mirror": "mirror"}
    whole, broken = Project(tmp_path / "whole", config), Project(tmp_path / "broken", config)
    for project in (whole, broken):
        archive = Path(
            shutil.make_archive(project.folder / "mirror/scisumm-corpus", "gztar", mirror)
        )
    data = archive.read_bytes()
    archive.write_bytes(data[: len(data) // 2])
    assert "incomplete archive" in broken.run("corpus", check=False).stdout
    archive.write_bytes(data)
    for project in (whole, broken):
        project.run("corpus")
    assert broken.tables() == whole.tables()
