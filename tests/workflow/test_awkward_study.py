"""A corpus on which much cannot work, and a user's method that does what it should not."""

import json
import shutil

import pytest

import samples
import sumlab
from workflows import Project

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("awkward study")]
METHOD = """
import os
import pandas, pyarrow
from limits import MOST
from sumlab import Summarizer

class Whole(Summarizer):
    def write(self, document, context):
        assert os.environ.get("CUDA_VISIBLE_DEVICES", "") == ""
        assert pyarrow.table(pandas.DataFrame({"a": [1]})).num_rows == 1
        return document.sentences[0][:MOST]
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    samples.write(folder / "mine/whole.py", METHOD)
    samples.write(folder / "mine/limits.py", "MOST = 1000")
    summarizers = [
        {"method": "lead", "overflow": "skip"},
        "mine/whole.py",
        {"name": "ga", "method": "genetic", "position": ["learned1", "learned2"]},
    ]
    project = Project.tiny(folder, summarizers=summarizers, topline={}, seeds=[1], folds=2)
    texts = [" ".join(f"w{number % 7}x{k}" for k in range(30)) for number in range(8)]
    samples.write_jsonl(
        folder / "corpus.jsonl", [{"text": text, "summary": text[:24]} for text in texts]
    )
    project.environment["CUDA_VISIBLE_DEVICES"] = "0"
    project.output = project.run("--quiet", "all").stdout
    project.page = (project.results / "report/index.html").read_text()
    return project


@pytest.mark.parametrize(
    "text",
    [
        "Left out, as the toplines show no effect of position: summarizers/ga, position equations",
        "8 of 8 summaries by lead are empty",
        "8 of 8 summaries by whole are over the budget",
        "system writes 0 words, but whole writes 30",
        "have a reference that is copied from their text",
    ],
)
def test_the_console_and_the_report_say_what_is_wrong(project, text):
    assert text in project.output and text in project.page


def test_uneven_lengths_are_warned_of_once(project):
    assert project.page.count("Lengths differ") == 1


def test_scores_are_a_data_frame_and_the_record_names_the_device(project):
    assert set(sumlab.load_scores(project.results).to_pandas()["system"]) == {
        "lead",
        "whole",
        "topline",
        "topline-greedy",
    }
    record = json.loads((project.results / "study.json").read_text())
    assert [environment["device"] for environment in record["versions"]["environments"]] == ["cpu"]


def test_a_study_works_from_another_folder_and_warns_of_edited_code(
    project, tmp_path, sumlab_command
):
    copy = shutil.copytree(project.folder, tmp_path / "copy")
    arguments = ["summarize", "--model", copy / "results/tiny", "--method"]
    assert sumlab_command(*arguments, "whole", stdin="Red fox.") == (0, "Red fox.\n", "")
    samples.write(copy / "mine/limits.py", "MOST = 3")
    code, out, err = sumlab_command(*arguments, "whole", stdin="Red fox.")
    assert (code, out) == (0, "Red\n") and "warning: mine/limits.py changed after" in err
    code, _, err = sumlab_command(*arguments, "ga", stdin="Red fox.")
    assert code == 2 and "the study left this out" in err
