"""Which documents a study asks a server about, and that it says how many before it does."""

import json
import re
import shutil

import pytest

import samples
import sumlab
from servers import error, reply
from sumlab.workflow.requests import Forecast
from workflows import Project

SPLITS = {"train": 12, "validation": 4, "test": 10}
LEARNER = """
from sumlab import Declaration, Need, Summarizer

class Learner(Summarizer):
    def declare(self):
        return Declaration(training_needs=[Need("summarizers", "llm")])

    def fit(self, examples, context):
        return {}
"""


def write_corpus(folder, splits=SPLITS):
    """Each text starts with its split and its number."""
    names = [split for split, count in splits.items() for _ in range(count)]
    rows = [
        row | {"split": split, "sentences": [f"Of {split} {number}.", *row["sentences"]]}
        for number, (split, row) in enumerate(zip(names, samples.records(len(names)), strict=True))
    ]
    return samples.write_jsonl(folder / "corpus.jsonl", rows)


def llm(url, **more):
    return {"name": "llm", "method": "generate", "model": "m", "base_url": url, **more}


@pytest.fixture
def forecast(server, tmp_path, monkeypatch):
    """What a first dry run says."""
    monkeypatch.chdir(tmp_path)
    samples.write(tmp_path / "learner.py", LEARNER)

    def lines(entry=None, splits=SPLITS, others=(), **config):
        corpus = {"path": str(write_corpus(tmp_path, splits))}
        summarizers = ["lead", llm(server.url, **entry or {}), *others]
        study = samples.study(
            {"corpus": corpus, "summarizers": summarizers, "topline": None, "validation": "cross"}
            | config
        )
        found = Forecast([study], {study.paths.plan}, tmp_path / "scratch").lines(study)
        return [re.sub(r" to 'm' at \S+", "", line) for line in found]

    return lines


@pytest.mark.parametrize(
    ("config", "said"),
    [({}, "10"), ({"validation": None}, "14"), ({"validation": "holdout"}, "14"), ({"validation": "holdout", "score_test": False}, "4"),
     ({"entry": {"temperature": 1}, "seeds": [1, 2]}, "20"), ({"entry": {"extract": "lexrank"}}, "at most 10"),
     ({"entry": {"max_tokens": [10, 20]}}, "28"),  # both candidates, on the validation and test splits
     ({"others": ["learner.py"]}, "26"), ({"others": ["learner.py"], "validation": "holdout"}, "26"),
     ({"splits": {"train": 12}}, "12"), ({"splits": {"train": 12, "test": 10}}, "10")],
    ids=str,
)  # fmt: skip
def test_the_train_split_is_asked_about_only_where_it_is_needed(config, said, forecast):
    assert forecast(**config) == [f"llm: {said} new requests"]


def test_cross_validation_alone_is_refused_where_a_validation_split_would_do(forecast):
    with pytest.raises(sumlab.InputError, match=r"llm would ask .* set `validation: holdout`"):
        forecast(score_test=False)


def test_a_judge_is_counted_too(forecast, server):
    judge = {"metric": "judge", "model": "m", "base_url": server.url}
    assert forecast(scoring={"metrics": [judge]}) == [
        "llm: 10 new requests",
        "judge: at most 20 new requests",
        "in all: at most 30 new requests",
    ]


def test_a_study_counts_asks_skips_and_asks_again(server, tmp_path, sumlab_command):
    """It has a sweep over a server's settings, and a judge."""
    judge = {"metric": "judge", "model": "j", "base_url": server.url}
    entry = llm(server.url, on_failure="skip", max_tokens=[10, 20])
    project = Project.tiny(tmp_path / "work", summarizers=["lead", entry], shard_size=8)
    project.config["scoring"] = project.config["scoring"] | {"metrics": [judge]}
    project.config["corpus"] = project.config["corpus"] | {"shareable": True}
    project.config["validation"] = "cross"
    write_corpus(project.folder)
    word = "Old"

    def answer(prompt):
        if "Rating" in prompt:
            return 200, reply("Rating: 4", tokens=(300, 1))
        if "Of test 20." in prompt:
            return 400, error("Filtered", "content_filter")
        return 200, reply(f"{word} parser.", tokens=(200, 2))

    server.answer = answer
    assert "llm: 28 new requests to 'm'" in project.run("--dry-run").stdout
    assert not server.prompts and not project.results.exists()

    output = project.run("bundle").stdout
    assert output.index("llm: 28 new requests") < output.index("rule predict_shard")
    assert "judge: at most 20 new requests" in output
    assert not any("Of train" in prompt for prompt in server.prompts)
    assert [body["model"] for body in server.bodies].count("m") == 28
    assert "26 requests used 5,200 prompt tokens and 52 reply tokens" in output
    assert "19 requests used 5,700 prompt tokens and 19 reply tokens" in output
    assert "1 of 10 summaries by llm were skipped" in output
    assert project.score(system="llm", metric="words")["value"] == 2  # the skipped one is no 0
    assert project.score(system="llm", metric="rouge1_f1")["n"] == 9
    assert {row["system"] for row in project.table() if row["split"] == "dev"} == {"lead"}
    left_out = json.loads((project.results / "study.json").read_text())["left_out"]
    assert [
        "summarizers/llm on dev documents",
        "metrics/judge on dev documents",
    ] in left_out.values()
    assert sumlab_command("verify", project.results / "bundle.zip")[0] == 0
    assert "new request" not in project.run("bundle", "--dry-run").stdout

    word = "New"
    shutil.rmtree(project.folder / "results/.cache")
    assert "llm: 28 new requests" in project.run("predictions").stdout
    rows = project.table("predictions/summarizers.parquet")
    assert {row["text"] for row in rows if row["system"] == "llm"} == {"New parser."}
    assert "judge: 19 new requests" in project.run("scores", "--dry-run").stdout
