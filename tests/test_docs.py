"""The manual's examples run, and its lists are complete."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import samples
from sumlab.core.plugins.registry import METHOD_FAMILIES, plugin_class, plugin_names
from workflows import ROOT, files_in

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page.read_text(), re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    samples.write_jsonl(tmp_path / "news.jsonl", samples.records(5))
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for name, code in files_in(page.name).items():
        samples.write(tmp_path / name, code)
    for code in blocks(page, "python"):
        subprocess.run([sys.executable, samples.write(tmp_path / "example.py", code)], check=True)
    for overlay in blocks(page, "yaml"):
        assert samples.study(yaml.safe_load(overlay)).listed
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    for commands in blocks(page, "sh"):
        done = subprocess.run(
            ["bash", "-ec", commands],
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 and done.stdout, done.stderr
        assert "is empty" not in done.stderr
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists()


@pytest.mark.parametrize("family", METHOD_FAMILIES)
def test_every_method_and_parameter_is_documented(family):
    page = "".join((ROOT / f"docs/{name}.md").read_text() for name in ("methods", "generating"))
    for name in plugin_names(family):
        assert all(
            f"`{word}`" in page for word in (name, *plugin_class(family, name).model_fields)
        ), name


def test_the_report_and_the_manual_list_the_same_open_choices():
    page = (ROOT / "docs/methods.md").read_text().replace("`", "")
    with (ROOT / "workflow_scripts/sumlab/report/open_choices.csv").open() as file:
        assert all(
            f"| {step} | {choice} |" in page for _, step, choice in list(csv.reader(file))[1:]
        )
