"""Studies over real corpora."""

import json
import tarfile

import pytest

import samples
from workflows import Project

pytestmark = pytest.mark.slow
LIGHT = {"seeds": [1], "folds": 2, "validation": "cross"}


def figures(rows):
    return {
        tuple(value for key, value in row.items() if key not in ("corpus", "signature"))
        for row in rows
    }


def test_gum_and_norsumm_in_one_study_have_the_figures_of_their_own(shared, tmp_path):
    corpora = {
        "gum": {"path": str(shared / "data/gum/news.jsonl"), "words": 50},
        "norsumm": {
            "path": str(shared / "data/norsumm/norsumm.jsonl"),
            "words": 100,
            "language": "no",
        },
    }
    systems = LIGHT | {"summarizers": ["lead", "lexrank"], "topline": None}
    systems["scoring"] = {"rouge_score": False, "resamples": 100}
    both = Project(tmp_path, systems | {"study": "both", "corpora": corpora})
    both.run()
    page = (both.results / "report/index.html").read_text()
    assert "Systems by corpora" in page and ">gum</th>" in page and ">norsumm</th>" in page
    for name, entry in corpora.items():
        settings = {key: value for key, value in entry.items() if key != "path"}
        alone = Project(
            tmp_path, systems | settings | {"study": name, "corpus": {"path": entry["path"]}}
        )
        alone.run("scores")
        for table in ("scores.parquet", "comparisons.parquet"):
            together = [row for row in both.table(table) if row["corpus"] == name]
            assert together and figures(together) == figures(alone.table(table))


def test_trained_on_scisummnet_and_scored_on_aclsum(scisumm, tmp_path):
    config = LIGHT | {
        "study": "across",
        "mirror": str(scisumm),
        "validation": "holdout",
        "corpora": {
            "scisummnet": {"format": "scisummnet", "limit": 100, "words": 40},
            "aclsum": {"format": "aclsum"},
        },
        "summarizers": ["random", {"method": "sumlab", "train_on": "scisummnet"}],
        "scoring": {"rouge_score": False},
    }
    project = Project(tmp_path, config)
    project.run("results/across/corpora/aclsum/dev/scores.parquet")
    rows = project.table("corpora/aclsum/dev/scores.parquet")
    scores = {row["system"]: row for row in rows if row["metric"] == "rouge2_f1"}
    assert scores["sumlab"]["n"] == 50 and "train:scisummnet" in scores["sumlab"]["signature"]
    assert scores["sumlab"]["value"] > scores["random"]["ci_high"]
    assert not (project.results / "corpora/aclsum/models").exists()


def test_scitldr_has_its_protocol_and_takes_imported_titles(shared, tmp_path):
    with tarfile.open(shared / "data/scitldr.tar.xz") as archive:
        lines = archive.extractfile("scitldr/SciTLDR-Data/SciTLDR-A/test.jsonl").read().splitlines()
    samples.write(
        tmp_path / "titles.txt",
        "\n".join(" ".join(json.loads(line)["title"].split()) for line in lines),
    )
    summarizers = ["lead", {"name": "titles", "method": "outputs", "path": "titles.txt"}]
    summarizers.append({"name": "lead9", "method": "lead", "words": 9})
    config = {
        "corpus": {"format": "scitldr"},
        "mirror": str(shared / "data"),
        "summarizers": summarizers,
    }
    quick = {"scoring": {"rouge_score": False}, "shard_size": 2000}
    project = Project(tmp_path, config | quick, name="scitldr")
    project.run("report")
    for system, expected in (
        ("lead", [31.3, 11.4, 24.1]),
        ("titles", [40.4, 20.3, 33.7]),
        ("topline", [49.3]),
    ):
        found = [
            100 * project.score(system=system, metric=f"rouge{kind}_f1")["value"] for kind in "12L"
        ]
        assert found[: len(expected)] == pytest.approx(expected, abs=0.2)
    assert ("titles", "lead") in {
        (r["system"], r["baseline"]) for r in project.table("comparisons.parquet")
    }
    page = (project.results / "report/index.html").read_text()
    assert "MatchSum (published)" in page and "summarizers/titles on dev documents" in page
    assert (project.results / "report/plots/lengths.svg").is_file()
