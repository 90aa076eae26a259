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


def examples(page):
    """In the page's order: the language, the code, and the `output` block that follows it."""
    return re.findall(
        r"```(sh|python)\n(.*?)```(?:\s*```output\n(.*?)```)?", page.read_text(), re.S
    )


def is_shown(output, printed):
    """The page may wrap it otherwise, and `...` stands for any text."""
    pieces = (re.escape(" ".join(piece.split())) for piece in output.split("..."))
    return re.fullmatch(".*".join(pieces), " ".join(printed.split()))


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    samples.write_jsonl(tmp_path / "news.jsonl", samples.records(5))
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for name, code in files_in(page.name).items():
        samples.write(tmp_path / name, code)
    variables = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for kind, code, output in examples(page):
        script = samples.write(tmp_path / f"example.{kind}", code)
        command = ["bash", "-e", script] if kind == "sh" else [sys.executable, script]
        done = subprocess.run(command, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert is_shown(output, done.stdout), f"{code}\nprinted:\n{done.stdout}"
    for overlay in blocks(page, "yaml"):
        assert samples.study(yaml.safe_load(overlay)).listed


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists() and (not anchor or anchor in anchors(path)), f"{target}#{anchor}"


@pytest.mark.parametrize("family", METHOD_FAMILIES)
def test_every_method_and_parameter_is_documented(family):
    page = "".join(each.read_text() for each in PAGES)
    for name in plugin_names(family):
        assert all(
            f"`{word}`" in page for word in (name, *plugin_class(family, name).model_fields)
        ), name


def test_the_report_and_the_manual_list_the_same_open_choices():
    page = "".join(each.read_text() for each in PAGES).replace("`", "")
    with (ROOT / "workflow_scripts/sumlab/report/open_choices.csv").open() as file:
        assert all(
            f"| {step} | {choice} |" in page for _, step, choice in list(csv.reader(file))[1:]
        )
