"""Small inputs that once gave a wrong figure or a poor message, each with its right result."""

import gzip
import os
import subprocess
import sys
import tarfile
import time
from types import SimpleNamespace

import numpy as np
import pytest
import snowballstemmer

import samples
import sumlab
from samples import write
from sumlab.core.hashing import content_hash
from sumlab.core.plugins.registry import plugin_class
from sumlab.corpora.preparing.capabilities import plan_study
from sumlab.corpora.preparing.checks import corpus_warnings
from sumlab.corpora.preparing.fetch import fetch
from sumlab.corpora.scisummnet import REPOSITORY
from sumlab.tables.corpus import CorpusTables, write_corpus
from sumlab.text.language import language
from sumlab.text.language_codes import NAMES
from sumlab.workflow import machine
from sumlab.workflow.checks import config_warnings
from sumlab.workflow.design import design_of
from sumlab.workflow.plan import Plan
from workflows import ROOT


def tables(tmp_path, records):
    contents = samples.read("own", samples.write_jsonl(tmp_path / "c.jsonl", records))
    write_corpus(contents, tmp_path / "tables")
    return CorpusTables(tmp_path / "tables/documents.parquet")


def test_best_goes_by_recall_and_best_f1_by_f1():
    pair = "a b c d e f", ["a b c d e x", "a"]
    scores = [
        sumlab.rouge(*pair, reference_rule=rule)["rouge1"]["f1"] for rule in ("best", "best-f1")
    ]
    assert scores == pytest.approx([2 / 7, 5 / 6])


def test_best_rouge1_takes_every_metric_from_one_reference():
    pair = "a b c d", ["d c b a", "a b x y"]
    assert sumlab.rouge(*pair, reference_rule="best-rouge1")["rouge2"]["f1"] == 0
    assert sumlab.rouge(*pair, reference_rule="best-f1")["rouge2"]["f1"] == pytest.approx(1 / 3)


def test_an_indent_is_no_word():
    assert sumlab.rouge("  a b\n  c d e", "a b c d", max_words=4)["rouge1"]["f1"] == 1


@pytest.mark.parametrize("linker", ["bm25", "tfidf"])
def test_a_sentence_that_shares_no_word_with_the_citance_is_no_answer(linker):
    queries = [sumlab.Query("none", "Zebras graze."), sumlab.Query("one", "Lattices help.")]
    paper = sumlab.Document("p", ["We parse.", "We tag.", "A lattice."], queries=queries)
    assert [link.sentences for link in sumlab.link(paper, linker)] == [(), (2,)]


def test_a_budget_above_the_studys_gets_a_warning():
    study = samples.study(
        {"summarizers": [{"method": "lead", "words": 200}, {"method": "mmr", "words": 9}]}
    )
    assert [text[:56] for text in config_warnings(study)] == [
        "lead asks for 200 words, but gets the study's 75 words. "
    ]


def test_the_paired_tests_of_an_equation_grid_follow_its_systems():
    grid = {
        "name": "{unit}.{position}",
        "method": "genetic",
        "position": ["eq1", "learned1"],
        "unit": ["1gram", "2gram"],
    }
    tests = design_of(samples.study({"summarizers": [grid]})).tests
    assert ["summarization", "2gram.learned1", "2gram.eq1"] in tests
    assert ["summarization", "2gram.learned1", "1gram.eq1"] not in tests


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("pl", "kotami kotów koty"),
        ("cs", "hradem hradu hrady"),
        ("fa", "کتاب کتابها"),
        ("tr", "İstanbul istanbul İSTANBUL"),
        ("tr", "IŞIK ışık Işık"),
    ],
)
def test_forms_of_one_word_are_one_term(code, text):
    first, *others = text.split()
    assert len(set(language(code).terms(text))) == 1
    assert all(
        sumlab.rouge(first, word, stem=True, language=code)["rouge1"]["f1"] == 1 for word in others
    )


def test_every_snowball_stemmer_has_its_language():
    assert set(snowballstemmer.algorithms()) - NAMES.keys() == {"porter", "dutch_porter"}


def embedded(path):
    words, vectors = plugin_class("vectors", "file")(path=str(path)).embed([], [], None)
    return words, vectors.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "a\t1\t0\nB\t0\t2\n",
        "a 1 0\nB 0 2\n\n",
        "\ufeff2 2\r\na 1 0 \r\nB 0 2 \r\n",
        "\na\t1 0\nB\t0 2",
    ],
)
def test_a_vector_file_as_people_save_it(text, tmp_path):
    (tmp_path / "v.txt.gz").write_bytes(gzip.compress(text.encode()))
    expected = ["a", "b"], [[1, 0], [0, 2]]
    assert embedded(write(tmp_path / "v.txt", text)) == embedded(tmp_path / "v.txt.gz") == expected


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("v.bin", np.array([793712314, 12], "<i4").tobytes(), "a fastText model"),
        ("v.txt", b"a,1,0\nb,0,2", "line 1: expected a word and numbers"),
        ("v.txt", b"a 1 0\nb 0", "line 2: expected a word and 2 numbers"),
        ("v.txt", b"a 1.0\nb 0.5 0.5", "line 2: expected a word and 1 numbers"),
        ("v.txt", b"\n", "holds no vector"),
    ],
)
def test_a_wrong_vector_file_is_named(name, data, message, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(sumlab.InputError, match=message):
        embedded(tmp_path / name)


@pytest.mark.parametrize(
    ("formula", "position"),
    [
        ("9^9^9", 1),
        ("log(0-i)", 1),
        ("1/(i-1)", 1),
        ("1/(i-3)", 3),
        ("sqrt(1-i)", 2),
        ("1/(n-3)", 1),
    ],
)
def test_an_equation_without_a_value_names_the_position(formula, position, sumlab_command):
    code, _, err = sumlab_command("summarize", "--equation", formula, stdin="A b. C d. E f.")
    assert code == 2 and f"no finite value at position i = {position} " in err


def test_files_with_names_in_other_scripts_get_studies_of_their_own(tmp_path):
    names = ["新闻", "体育", "2024 新闻", "समाचार", "my news", "!!!", "???"]
    studies = [
        samples.study({"corpus": {"path": str(write(tmp_path / f"{n}.jsonl", ""))}}).name
        for n in names
    ]
    assert (
        studies[:5] == ["新闻", "体育", "2024-新闻", "समाचार", "my-news"] and len(set(studies)) == 7
    )


@pytest.mark.parametrize(
    "text",
    ['{"text": ' + "[" * 5000 + "]" * 5000 + "}", '{"text": "A.", "id": ' + "1" * 5000 + "}"],
    ids=["deep", "long"],
)
def test_json_past_pythons_limits_exits_with_2(text, tmp_path, sumlab_command):
    code, _, err = sumlab_command("summarize", write(tmp_path / "c.jsonl", text))
    assert code == 2 and "c.jsonl, line 1" in err


@pytest.mark.parametrize(
    ("records", "reason"),
    [
        ([r | {"split": "test"} for r in samples.records(5)], "no documents to learn from"),
        (
            list(samples.records(1)),
            "needs 4 training documents with references, and the corpus has 1",
        ),
    ],
)
def test_the_real_reason_for_leaving_a_system_out(records, reason, tmp_path):
    found = plan_study(tables(tmp_path, records), 400, True)
    plan = Plan(samples.study({"summarizers": ["sumlab"]}), lambda study: found, {})
    assert reason in plan.lacking(plan.systems["summarizers/sumlab"])


def test_copied_references_are_counted(tmp_path):
    records = list(samples.records(6))
    records[0]["summaries"] = ["A summary in the writer's own words."]
    corpus = tables(tmp_path, [*records, records[1] | {"id": "again"}])
    (copied,) = corpus_warnings(corpus, False, {})
    assert copied.startswith("5 of 6 groups of documents")


def test_a_content_hash_sees_paths_and_bytes_but_no_dates(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sumlab.core.hashing.SETTLED_SECONDS", -1)
    (tmp_path / ".snakemake").mkdir()
    file = write(tmp_path / "corpus/dev/a.txt", "one")
    first, dates = content_hash("corpus"), (file.stat().st_atime_ns, file.stat().st_mtime_ns)
    time.sleep(0.02)
    os.utime(write(file, "two"), ns=dates)
    assert content_hash("corpus") != first
    os.utime(write(file, "one"), (0, 0))
    assert content_hash("corpus") == first
    file.parent.rename("corpus/test")
    assert content_hash("corpus") != first


def test_a_tar_archive_needs_no_extraction_filter_and_stays_in_its_folder(
    mirror, tmp_path, monkeypatch
):
    monkeypatch.delattr(tarfile.TarFile, "extractall")
    for name, inside in (("good.tar", "scisumm-corpus"), ("bad.tar", "../escaped")):
        with tarfile.open(tmp_path / name, "w") as archive:
            archive.add(mirror / "scisumm-corpus", inside)
    fetch(REPOSITORY, tmp_path / "got", tmp_path / "good.tar")
    assert content_hash(tmp_path / "got") == content_hash(mirror / "scisumm-corpus")
    with pytest.raises(sumlab.InputError, match="outside its folder"):
        fetch(REPOSITORY, tmp_path / "other", tmp_path / "bad.tar")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"platform": "win32"}, "Linux and macOS"),
        ({"version_info": (3, 14, 0)}, "needs Python 3.11, 3.12, 3.13"),
        ({"platform": "darwin", "executable": "false"}, "brew install libomp"),
    ],
)
def test_the_machine_is_checked_before_any_job(changes, message, monkeypatch):
    study = samples.study({})
    machine.check_machine(study, with_conda=False)
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    real = {name: getattr(sys, name) for name in ("platform", "version_info", "executable")}
    monkeypatch.setattr(machine, "sys", SimpleNamespace(**real | changes))
    with pytest.raises(sumlab.InputError, match=message):
        machine.check_machine(study, with_conda=False)


def test_make_refuses_an_old_python_and_replaces_the_venv_that_it_left(tmp_path):
    """The two Pythons are stand-ins that only answer what the Makefile asks."""
    write(tmp_path / "pyproject.toml", "")
    old = '#!/bin/sh\n[ "$1" = -V ] && echo Python 3.9.2 || exit 1\n'
    new = (
        '#!/bin/sh\n[ "$1" = -c ] || { cp "$0" .venv/bin/python; ln -s /bin/true .venv/bin/pip; }\n'
    )
    for name, text in (("old", old), (".venv/bin/python", old), ("new", new)):
        write(tmp_path / name, text).chmod(0o755)

    def make(python):
        command = ["make", "-f", ROOT / "Makefile", "install", f"PYTHON=./{python}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert "needs Python 3.11, 3.12 or 3.13, but ./old is Python 3.9.2" in make("old").stderr
    assert make("new").returncode == 0 and (tmp_path / ".venv/bin/python").read_text() == new


@pytest.mark.parametrize(
    ("config", "tested_against"),
    [
        ({"summarizers": ["pacsum", "lexrank"]}, {"pacsum"}),
        ({"summarizers": ["pacsum", "lead"]}, {"lead"}),
        ({"summarizers": ["pacsum"], "scoring": {"baselines": {"summarization": []}}}, set()),
    ],
)
def test_a_study_without_a_usual_baseline_is_tested_against_its_first_system(
    config, tested_against
):
    baselines = design_of(samples.study(config)).baselines["summarization"]
    assert set(baselines) & set(config["summarizers"]) == tested_against
