import re
import subprocess
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

import samples
from samples import write
from sumlab import InputError
from sumlab.core.plugins.code_hash import code_hash
from sumlab.core.system_ids import SystemId
from sumlab.workflow.entries import expand
from sumlab.workflow.loading import load_studies
from workflows import ROOT

GPU_ENVIRONMENT = ROOT / "envs/neural-gpu.yaml"


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"sumarizers": []}, "unknown key 'sumarizers'; did you mean 'summarizers'"),
        (
            {"scoring": {"baselines": {"linkng": []}}},
            "scoring.baselines: unknown key 'linkng'; did you mean 'linking'",
        ),
        ({"topline": {"metric": "rogue1"}}, "did you mean 'rouge1'"),
        ({"linkers": ["bm52"]}, "linkers: unknown method 'bm52'; did you mean 'bm25'"),
        ({"summarizers": [{"method": "lexrank", "treshold": 0.2}]}, "did you mean 'threshold'"),
        ({"summarizers": [{"method": "cited", "linker": "bm52"}]}, "did you mean 'bm25'"),
        (
            {"summarizers": [{"method": "genetic", "position": "lerned1"}]},
            "did you mean 'learned1'",
        ),
        ({"summarizers": ["lead", "lead"]}, "two systems are named 'lead'"),
        ({"summarizers": [{"method": "lead", "name": "a; rm"}]}, "cannot be a name"),
        ({"scoring": {"baselines": {"summarization": ["leed"]}}}, "did you mean 'lead'"),
        ({"linkers": [{"method": "bm25", "span": 501}]}, "span: .* less than or equal to 500"),
        ({"position": {"formulas": {"mine": "open(i)"}}}, "the formula 'open"),
        ({"language": "norweigan"}, "did you mean 'norwegian'"),
        ({"corpus": {"path": "missing.jsonl"}}, "missing.jsonl: no such file"),
        ({"corpus": {"format": "aclsm"}}, "format: unknown format 'aclsm'; did you mean 'aclsum'"),
        ({"corpora": {"a": {"format": "aclsum", "wrds": 5}}}, "corpora.a: .* did you mean 'words'"),
        ({"corpora": {"a": {"format": "aclsum", "words": 0}}}, "corpora.a.words: .* greater than"),
        ({"corpora": {"scisummnet": None}}, "corpora.scisummnet: needs a path or a format"),
        ({"corpora": {"a": {"path": "missing"}}}, "corpora.a.path: missing: no such file"),
        ({"corpus": {"format": "duc"}, "corpora": {"a": {"format": "aclsum"}}}, "its own path"),
        (
            {
                "corpora": {"news": {"format": "aclsum"}},
                "summarizers": [{"method": "sumlab", "train_on": "new"}],
            },
            "sumlab.train_on: .* did you mean 'news'",
        ),
        ({"words": 0}, "words: .* greater than 0"),
    ],
)
def test_a_mistake_is_named_with_the_nearest_valid_choice(overlay, message):
    with pytest.raises(InputError, match=message):
        samples.study(overlay)


@pytest.mark.parametrize(
    ("overlay", "own", "expected"),
    [
        ({"sentences": 3}, {}, "3 sentences"),
        ({"sentences": 3, "words": 50}, {}, "50 words and 3 sentences"),
        ({}, {"sentences": 1}, "1 sentence"),
        ({"words": 50}, {"sentences": 1}, "50 words and 1 sentence"),
        ({"sentences": 3}, {"words": 200}, "200 words and 3 sentences"),
    ],
)
def test_sentences_lift_only_a_word_budget_that_was_not_set(overlay, own, expected):
    study = samples.study(overlay | {"summarizers": [{"method": "lead"} | own]})
    assert str(study.own_budget(SystemId("summarizers", "lead"))) == expected


def test_yamls_bare_no_is_norwegian():
    assert samples.study(yaml.safe_load("language: no")).scoring.language == "no"


def test_a_list_is_a_grid_where_the_name_has_it_and_a_sweep_elsewhere():
    entry = {
        "name": "r{threshold}",
        "method": "lexrank",
        "threshold": [0.1, 0.2],
        "damping": [0.5, 0.9],
    }
    study = samples.study({"summarizers": [entry]})
    swept = {
        s.name: [study.systems[c] for c in s.candidates]
        for s in study.listed
        if study.variant(s.id).pattern == "r{threshold}"
    }
    assert {name: [c.params["damping"] for c in each] for name, each in swept.items()} == {
        "r0.1": [0.5, 0.9],
        "r0.2": [0.5, 0.9],
    }


def test_an_entrys_systems_share_a_job_where_they_need_the_same():
    grid = {"name": "ga-{position}", "method": "genetic", "position": ["eq1", "eq2", "learned1"]}
    study = samples.study({"summarizers": [grid, {"method": "mmr", "relevance": [0, 1]}, "lead"]})
    batches = {s.batch for s in study.systems.values() if s.batch.startswith("summarizers/")}
    assert sorted([system.name for system in study.batch(batch)] for batch in batches) == [
        ["ga-eq1", "ga-eq2"],
        ["ga-learned1"],
        ["lead"],
        ["mmr~1", "mmr~2"],
    ]


def test_a_system_that_runs_on_one_corpus_alone_may_be_trained_on_another():
    corpora = {name: {"format": "aclsum"} for name in "ab"}
    entry = {"method": "sumlab", "train_on": "a", "only_on": "b"}
    a, b = load_studies({"corpora": corpora, "summarizers": [entry]})
    folder = b.models_folder(b.systems["summarizers/sumlab"])
    assert folder == "results/combined/corpora/a/models/summarizers/sumlab/test"
    assert ["summarizers/sumlab" in [s.path for s in each.listed] for each in (a, b)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("kind", ["list[str] | None", "str | list[str]", "tuple[str, ...] | None"])
def test_a_list_is_the_value_of_a_parameter_that_may_be_a_list(kind, tmp_path):
    source = f"from sumlab import Summarizer\nclass M(Summarizer):\n    of: {kind}"
    file = str(write(tmp_path / "m.py", source))
    (plain,) = expand("summarizers", {"method": file, "of": ["a", "b"]})
    swept, *_ = expand("summarizers", {"method": file, "of": [["a"], ["b"]]})
    assert list(plain.method.of) == ["a", "b"] and not plain.candidates
    assert swept.candidates == 2


@pytest.mark.parametrize(
    "name", sorted(p.name for p in ROOT.glob("studies/*.yaml") if p.stem != "fasttext-library")
)
def test_every_shipped_study_is_valid(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "resources/duc").mkdir(parents=True)
    assert samples.study(
        yaml.safe_load((ROOT / "studies" / name).read_text())
    ).name == name.removesuffix(".yaml")


def test_a_users_method_is_hashed_with_what_it_imports(tmp_path):
    def hashed(name, first, second="Y = 1"):
        write(tmp_path / name / "first.py", first)
        write(tmp_path / name / "second.py", second)
        return code_hash(write(tmp_path / name / "method.py", "import first, second"))

    original = hashed("a", "X = 1")
    assert hashed("b", "X = (1)  # why") == original
    others = hashed("c", "X = 2"), hashed("d", '"A prompt."\nX = 1'), hashed("e", "Y = 1", "X = 1")
    assert original not in others


@pytest.mark.parametrize(
    "path", sorted(set(ROOT.glob("envs/*.yaml")) - {GPU_ENVIRONMENT}), ids=lambda path: path.stem
)
def test_an_environment_keeps_in_step_with_pyproject_and_its_pin_file(path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    listed = map(Requirement, project["dependencies"] + extras["neural"] + extras["hub"])
    allowed = {requirement.name: requirement.specifier for requirement in listed}
    on_pypi = {"py-xgboost": "xgboost-cpu", "pytorch-cpu": "torch", "matplotlib-base": "matplotlib"}
    environment = yaml.safe_load(path.read_text())
    assert environment["channels"] == ["conda-forge"]
    pins = path.with_suffix(".linux-64.pin.txt").read_text()
    pinned = dict(re.findall(r"/conda-forge/[\w-]+/(.+)-([^-]+)-[^-]+#", pins))
    for entry in environment["dependencies"]:
        if isinstance(entry, dict):
            assert " ".join(entry["pip"]) in path.with_suffix(".post-deploy.sh").read_text()
            assert all(
                version in allowed.get(name, [version])
                for name, version in (e.split("==") for e in entry["pip"])
            )
        elif entry != "pip":
            name, version = entry.split("=")[:2]
            assert f"{pinned[name]}.".startswith(f"{version}.")
            assert (
                name in ("python", "fasttext") or pinned[name] in allowed[on_pypi.get(name, name)]
            )


def test_the_report_loads_nothing_that_its_environment_lacks():
    code = "import sys, sumlab.report.overview, sumlab.report.study_page; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    only_elsewhere = {"numba", "nltk", "bs4", "lxml", "sklearn", "sentencex", "stopwordsiso"}
    assert "jinja2" in loaded and not only_elsewhere & set(loaded)


def test_the_gpu_environment_differs_only_in_its_build_of_torch():
    for_cpus = (ROOT / "envs/neural.yaml").read_text().replace("pytorch-cpu", "pytorch-gpu")
    assert yaml.safe_load(GPU_ENVIRONMENT.read_text()) == yaml.safe_load(for_cpus)


def test_vectors_are_borrowed_only_where_they_would_be_the_same(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lender = samples.study({})
    vectors = lender.systems["vectors/word2vec"]
    write(tmp_path / lender.models_folder(vectors) / "digest.txt", lender.model_digest(vectors))

    def owner(**overlay):
        study = samples.study({"study": "other", "vectors_from": "aclsum"} | overlay)
        return study.models_folder(study.systems["vectors/word2vec"]).split("/")[1]

    assert owner() == owner(words=50) == "aclsum"
    assert owner(seeds=[2]) == owner(corpus={"limit": 5}) == owner(vectors=["word2vec"]) == "other"


def test_only_another_archive_replaces_the_shared_download(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SUMLAB_MIRROR", raising=False)

    def source(mirror):
        return samples.study({"corpus": {"format": "scisummnet"}, "mirror": mirror}).source

    write(tmp_path / "a.tar.gz", "one")
    write(tmp_path / "b.tar.gz", "another")
    assert source("a.tar.gz").must_fetch and source(None).must_fetch
    write(tmp_path / "resources/scisumm-corpus/.archive", source("a.tar.gz").copy.archive_state)
    assert not source("a.tar.gz").must_fetch and not source(None).must_fetch
    assert source("b.tar.gz").must_fetch
