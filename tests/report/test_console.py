"""What the console shows of warnings, of failures and of `sumlab run --help`."""

import io
import subprocess
import sys

import pytest

from samples import write
from sumlab.cli import run
from sumlab.cli.warning_lines import each_warning_once
from sumlab.core.errors import warn
from sumlab.workflow import told
from workflows import Project


def test_one_fault_in_many_rows_takes_two_lines(tmp_path, sumlab_command):
    paper = write(tmp_path / "p.txt", "We build a decoder. It is fast.")
    rows = "".join(f"c{k},\n" for k in range(300))
    citances = write(tmp_path / "c.csv", f"id,text\nown,They build a decoder.\n{rows}")
    err = sumlab_command("link", paper, citances)[2]
    first, rest = (line for line in err.splitlines() if "empty citance" in line)
    assert first.startswith("warning: ") and "c.csv" in first
    assert rest.startswith("warning: 299 more like")


def test_a_repeated_warning_is_shown_once_and_another_is_kept(capsys):
    with each_warning_once():
        warn("it is odd")
        warn("it is odd")
        warn("'a' is empty")
        warn("'b' is empty")
    lines = capsys.readouterr().err.splitlines()
    assert lines == [f"warning: {text}" for text in ("it is odd", "'a' is empty", "'b' is empty")]


def test_jobs_and_the_last_lines_show_a_warning_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    headlines = "a. Warning: It is half-\n    empty.\nb. Warning: It is half-empty.\nReport: r\n"
    for is_shared, count in ((True, 1), (False, 2)):
        told.start(is_shared)
        screen = io.StringIO()
        for console in (told.Console(screen), told.Console(screen)):
            print("warning: a: It is half-empty.", file=console)
            print("Read it", file=console)
        assert screen.getvalue().count("warning") == count
        assert screen.getvalue().count("\n") == count + 2
        last = told.without_told(headlines, [])
        assert ("a. Warning" in last) != is_shared and last.endswith("half-empty.\nReport: r\n")


def test_run_has_a_help_of_its_own():
    text = subprocess.check_output([sys.executable, "-m", "sumlab", "run", "--help"], text=True)
    assert text.startswith("usage: sumlab run ") and "__main__" not in text


def test_a_job_that_is_killed_is_named_with_its_signal(tmp_path):
    source = "import os, sumlab\nclass Dies(sumlab.Summarizer):\n"
    write(tmp_path / "dies.py", f"{source}    def predict(self, d, c): os.kill(os.getpid(), 9)\n")
    project = Project.tiny(tmp_path, summarizers=["dies.py"])
    done = project.run("predictions", "--logger", "sumlab", "--cores", "1", check=False)
    assert done.returncode and "Stopped at predict_shard. See results/tiny/logs/" in done.stdout
    assert "SIGKILL" in done.stdout or "status 137" in done.stdout
    assert "Exception" not in done.stdout and "Error" not in done.stdout


def test_slurm_without_its_plugin_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(run, "find_spec", lambda _: None)
    with pytest.raises(SystemExit, match=r"pip install '.\[slurm\]'"):
        run.main(["--profile", "profiles/slurm"])
