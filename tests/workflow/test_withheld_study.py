"""A study whose corpus may not be passed on, with a metric that fails on some summaries."""

import base64
import re

import pytest

import reports
from samples import write, write_jsonl
from workflows import TINY, Project

METRIC = """
from zlib import crc32
from sumlab import Measure, Metric, MetricDeclaration

class Picky(Metric):
    def declare(self):
        return MetricDeclaration(measures=[Measure("picky", "Picky")])

    def count(self, cases, scoring):
        return [{"picky": crc32(case.summary.encode()) % 3 or None} for case in cases]
"""


def record(number):
    """Every text has a word that starts with zq."""
    sentences = [f"Zqsentence{k} tells of zqtown{number} and its zqriver." for k in range(6)]
    return {
        "id": f"doc{number}",
        "split": "test" if number < 12 else "validation",
        "title": f"Zqtitle {number}",
        "query": f"What of zqquery{number}?",
        # The last one is too long for a sentence, so the table of repairs would quote it.
        "sentences": [*sentences, "zqendless " * 250],
        "summary": f"Zqreference {sentences[number % 6]}",
    }


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder, records = tmp_path_factory.mktemp("withheld"), [record(k) for k in range(20)]
    write_jsonl(folder / "corpus.jsonl", records)
    copied = [{"id": r["id"], "summary": r["sentences"][k % 6]} for k, r in enumerate(records[:12])]
    write_jsonl(folder / "copied.jsonl", copied)
    write(folder / "picky.py", METRIC)
    config = {
        "corpus": {"path": "corpus.jsonl", "shareable": False},
        "validation": "holdout",
        "seeds": [1, 2],
        "words": 8,
        "linkers": [],
        "facets": [],
        "summarizers": [
            "lead",
            "random",
            {"name": "copied", "method": "outputs", "path": "copied.jsonl"},
        ],
        "scoring": TINY["scoring"] | {"metrics": ["picky.py"]},
        "table": {"measures": ["rouge1_f1", "rougeL_f1", "picky"]},
    }
    project = Project(folder, TINY | config)
    project.run()
    return project


def test_no_file_of_the_report_holds_a_text(project):
    files = [path for path in (project.results / "report").rglob("*") if path.is_file()]
    assert {".html", ".csv", ".tex", ".svg", ".txt"} <= {path.suffix for path in files}
    for path in (path for path in files if path.suffix != ".pdf"):  # each is drawn like its SVG
        text, *images = re.split(r"base64,([\w+/=]+)", path.read_text("utf-8"))
        parts = [text, *images[1::2], *(base64.b64decode(each).decode() for each in images[::2])]
        assert "zq" not in "".join(parts).lower(), path
    assert "withheld" in (project.results / "report/tables/more/repairs.csv").read_text("utf-8")


def test_the_page_works_without_its_explorer(project, browser):
    page = reports.open_page(browser, project.results / "report/index.html")
    assert page.locator("#document-scores tbody tr").count() == 10
    assert "may not be passed on" in page.inner_text("#explorer")
    reports.check_widths(page)


def test_the_study_says_what_it_could_not_rank_and_who_won(project, tmp_path):
    table = (project.results / "report/tables/paper-summarization.tex").read_text()
    assert "Picky: not ranked or tested" in table and "ROUGE-L is summary-level" in table
    headlines = " ".join((project.results / "report/headlines.txt").read_text().split())
    assert "copied ranks first on the test set (12 documents)" in headlines
    reports.check_tables_fit(reports.latex_tables(project.results), tmp_path)
