"""A bundle verifies, and no changed or damaged one does."""

import json
import random
import re
import shutil
import zipfile

import pytest

import samples
from bundles import edited
from sumlab.bundle import archive
from sumlab.evaluation.comparison import SCOPE
from workflows import Project

pytestmark = pytest.mark.xdist_group("bundle")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    scoring = {"stem": False, "resamples": 100, "metrics": ["chrf"]}
    summarizers = ["lead", "random", {"name": "guided", "method": "outputs", "path": "guided.txt"}]
    summarizers[-1]["saw"] = "gold-spans"
    folder = tmp_path_factory.mktemp("bundle")
    project = Project.tiny(folder, summarizers=summarizers, scoring=scoring, seeds=[1, 2])
    gold = [record["summaries"][0] for record in samples.records(12)]
    samples.write(folder / "guided.txt", "\n".join(gold))
    project.output = project.run("bundle").stdout
    project.bundle = project.results / "bundle.zip"
    return project


def test_it_verifies_and_the_package_agrees(project, sumlab_command):
    code, out, _ = sumlab_command("verify", project.bundle)
    assert (code, out.splitlines()[-1]) == (0, "The bundle verifies.")
    # Two ranked systems: ROUGE-1 and -2 as the study counts them, and the package's own three.
    assert f"{len(project.table())} scores" in out and "10 also by the rouge-score" in out
    assert "stored counts" not in out


def test_it_holds_plain_text_and_the_reports_own_table(project):
    files = archive.read_archive(project.bundle).files
    assert {name.rpartition(".")[2] for name in files} == {
        "SHA256SUMS",
        "txt",
        "json",
        "jsonl",
        "csv",
        "tex",
    }
    table = (project.results / "report/tables/paper-summarization.tex").read_text()
    assert files["tables/paper-summarization.tex"] == table
    stored = project.table("predictions/summarizers.parquet")
    held = archive.from_lines(files["corpora/corpus/summaries.jsonl"])
    assert [row["text"] for row in held] == [row["text"] for row in stored]


def test_imported_gold_is_ranked_by_what_it_saw_and_warned_of(project):
    assert project.score(system="guided", metric="words", split="dev")["protocol"] == "gold-spans"
    assert "guided &" not in (project.results / "report/tables/paper-summarization.tex").read_text()
    assert "12 of 12 summaries by guided equal their references" in project.output


def test_the_methods_paragraph_has_nothing_that_did_not_happen(project):
    page = (project.results / "report/index.html").read_text()
    paragraph = re.search(r"We ran sumlab.*?</", page, re.S)[0]
    assert "without stemming" in paragraph and "ROUGE F1" in paragraph
    assert not re.search("[Tt]rained|learned|chosen|cross-validation|several references", paragraph)
    assert "folds:" not in project.score(system="lead", metric="words", split="dev")["signature"]


def of_lead(rows):
    return next(row for row in rows if row["system"] == "lead")


def signed(old, new):
    def change(rows):
        assert any(re.search(old, row["signature"]) for row in rows)
        for row in rows:
            row["signature"] = re.sub(old, new, row["signature"])

    return change


@pytest.mark.parametrize(
    ("name", "change", "named"),
    [
        ("summaries.jsonl", lambda rows: of_lead(rows).update(text="Other."), " of lead ("),
        ("references.jsonl", lambda rows: rows[3].update(text="Other."), "the bundle says"),
        ("references.jsonl", list.pop, "the bundle says"),
        ("scores.jsonl", lambda rows: of_lead(rows).update(ci_high=0.999), "ci_high: the bundle says 0.999"),
        ("scores.jsonl", list.pop, "is missing"),
        ("scores.jsonl", lambda rows: of_lead(rows).pop("ci_low"), "ci_low: the bundle says nothing"),
        ("scores.jsonl", lambda rows: rows.append(rows[0] | {"system": "x"}), "has nothing behind it"),
        ("scores.jsonl", signed("stem:none", "stem:porter"), "says stem:porter, but it is stem:none"),
        ("scores.jsonl", signed("refs:average.", ""), "says nothing, but it is refs:average"),
        ("scores.jsonl", signed("words:20", "words:10"), "says words:10, but it is words:20"),
        ("scores.jsonl", signed("breaks:detect", "breaks:none"), "but it is breaks:detect"),
        ("scores.jsonl", signed("system:lead#", "system:lead#0"), "says system:lead#0"),
        ("scores.jsonl", signed("sumlab:.*", "sumlab:9"), "says sumlab:9"),
        ("scores.jsonl", signed(".+", "other"), "signature: the bundle says nothing"),
        ("study.json", lambda study: study["config"]["scoring"].update(stem=True), "stem: study.json says True"),
        ("summarization.tex", lambda text: text.replace("12 documents", "99 documents"), "99 documents"),
        ("comparisons.jsonl", lambda rows: rows[0].update(p_holm=0.00001), "against lead"),
        ("summarization.csv", lambda text: re.sub(r"lead,\d+", "lead,99", text), "lead, R-1: the bundle says 99"),
        ("summarization.tex", lambda text: text.replace("textbf", "textrm", 1), "paper-summarization.tex: the bundle says"),
    ],
)  # fmt: skip
def test_one_change_fails_and_is_named(project, name, change, named, tmp_path, sumlab_command):
    code, out, _ = sumlab_command(
        "verify", edited(project.bundle, tmp_path / "b.zip", name, change)
    )
    assert code == 1 and named in out and "checksum" not in out


def unchecked(sumlab_command, bundle):
    """Of a bundle that verifies."""
    code, out, err = sumlab_command("verify", bundle)
    assert code == 0, out + err
    return out.partition("Not checked:")[2]


@pytest.mark.parametrize(
    ("name", "change", "listed"),
    [
        ("scores.jsonl", signed("$", "|stem:porter"), "stem:porter"),
        ("scores.jsonl", signed(r"corpus:corpus#\w+", "corpus:corpus#0123"), "corpus:corpus#0123"),
        ("scores.jsonl", signed(r"sacrebleu-[\d.]+", "sacrebleu-1.0"), "chrf:sacrebleu-1.0"),
        ("study.json", lambda study: study.update(ratings={"raters": 9, "alpha": {}}), "alpha"),
    ],
)
def test_what_cannot_be_checked_is_listed(project, name, change, listed, tmp_path, sumlab_command):
    assert listed not in unchecked(sumlab_command, project.bundle)
    bundle = edited(project.bundle, tmp_path / "b.zip", name, change)
    assert listed in unchecked(sumlab_command, bundle)


def test_an_unchecked_dev_score_cannot_pass_for_another(project, tmp_path, sumlab_command):
    def add(setup):
        setup["dev_scores"].append(project.table()[0] | {"split": "test"})

    bundle = edited(project.bundle, tmp_path / "b.zip", "scoring.json", add)
    assert "not of dev documents" in sumlab_command("verify", bundle)[2]


def with_the_tokenizer_apart(setup):
    scoring = setup["scoring"]
    scoring["tokens"] = {key: scoring.pop(key) for key in ("stem", "max_words")} | {"kind": "perl"}
    setup |= {key: scoring.pop(key) or [] for key in ("stopwords", "exceptions")}


def test_the_first_format_is_held_to_its_own_rules(project, tmp_path, sumlab_command):
    """It has another caption, and a score with an interval from three of the twelve documents."""
    ids = [record["id"] for record in samples.records(3)]
    whose = project.score(system="random", metric="words", split="dev")
    figure = {key: whose[key] for key in (*SCOPE, "system")}
    figure |= {"measure": "mine", "aggregation": "ratio", "signature": ""}
    counts = {"document_ids": ids, "items": [""] * 3, "counts": [[1, 0, 1], [2, 0, 1], [6, 0, 1]]}
    score = whose | {"metric": "mine", "value": 3, "ci_low": 1, "ci_high": 6, "n": 3}
    bundle = shutil.copy(project.bundle, tmp_path / "b.zip")
    edited(
        bundle, bundle, "counts.jsonl", lambda r: r.append({"figure": figure, "seed": 1} | counts)
    )
    edited(bundle, bundle, "scores.jsonl", lambda rows: rows.append(score))
    edited(bundle, bundle, "summarization.tex", lambda text: text.replace("in points", "of 100"))
    assert sumlab_command("verify", bundle)[0] == 1
    edited(bundle, bundle, "bundle.json", lambda index: index.update(format=1))
    edited(bundle, bundle, "scoring.json", with_the_tokenizer_apart)
    edited(bundle, bundle, "study.json", lambda s: s["config"]["scoring"].update(clean=False))
    listed = unchecked(sumlab_command, bundle)
    assert "captions" in listed and "1 intervals over fewer than 6" in listed
    for name, change in (
        ("scores.jsonl", lambda rows: rows[-1].update(value=4)),
        ("summarization.tex", lambda text: re.sub(r"(lead & \D*)\d", r"\g<1>99", text)),
    ):
        assert sumlab_command("verify", edited(bundle, tmp_path / "c.zip", name, change))[0] == 1


@pytest.fixture
def unpacked(project, tmp_path):
    """In `outer/supplément`, after a look in macOS's Finder."""
    folder = tmp_path / "outer/supplément"
    shutil.unpack_archive(project.bundle, folder)
    for name in (".DS_Store", "tables/.DS_Store", "tables/._paper-summarization.csv"):
        (folder / name).write_bytes(b"\0\5\x16\7\xff")
    return folder


def test_an_unpacked_bundle_verifies(project, unpacked, sumlab_command):
    expected = sumlab_command("verify", project.bundle)
    for path in (unpacked, unpacked.parent, unpacked / "bundle.json"):
        assert sumlab_command("verify", path) == expected
    shutil.copy(project.bundle, unpacked)
    assert "Files beside the bundle: bundle.zip." in unchecked(sumlab_command, unpacked)
    (unpacked / "README.txt").write_text("Trust us.")
    assert "README.txt does not match its checksum" in sumlab_command("verify", unpacked)[1]


@pytest.mark.parametrize("top", ["", "supplément/", "paper/bundle/", "bundle\\"])
def test_a_bundle_that_was_zipped_again_verifies(project, unpacked, top, tmp_path, sumlab_command):
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as again:
        for path in unpacked.rglob("*"):
            name = top + path.relative_to(unpacked).as_posix().replace("/", top[-1:] or "/")
            again.write(path, name)
            again.writestr(f"__MACOSX/{top}._{len(again.namelist())}", b"\xff")
    assert sumlab_command("verify", tmp_path / "b.zip") == sumlab_command("verify", project.bundle)


def test_a_folder_with_no_bundle_or_with_two_is_refused(unpacked, sumlab_command):
    assert "it holds no bundle.json" in sumlab_command("verify", unpacked / "tables")[2]
    shutil.copytree(unpacked, unpacked.with_name("old"))
    code, _, err = sumlab_command("verify", unpacked.parent)
    assert code == 2 and "several bundles, in old/ and supplément/" in err


def test_a_change_that_moves_no_figure_fails_by_its_checksum(project, tmp_path, sumlab_command):
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as changed:
        for name, text in archive.read_archive(project.bundle).files.items():
            changed.writestr(name, text.replace(".", "!", 1) if "references" in name else text)
    code, out, _ = sumlab_command("verify", tmp_path / "b.zip")
    assert code == 1 and "references.jsonl does not match its checksum" in out


def test_a_table_without_scores_fails(project, tmp_path, sumlab_command):
    files = dict(archive.read_archive(project.bundle).files) | {
        "tables/paper-linking.csv": "ours,99"
    }
    del files[archive.CHECKSUMS]
    archive.write_archive(tmp_path / "b.zip", files)
    code, out, _ = sumlab_command("verify", tmp_path / "b.zip")
    assert code == 1 and "paper-linking.csv has no scores behind it" in out


def test_the_package_checks_the_figures_by_itself(project, tmp_path, sumlab_command):
    def halve(rows):
        for row in rows:
            row["value"] /= 2 if row["metric"] == "rouge2_f1" else 1

    bundle = edited(project.bundle, tmp_path / "b.zip", "scores.jsonl", halve)
    found = json.loads(sumlab_command("verify", bundle, "--json")[1])["differences"]
    assert any(
        "by rouge-score: rouge2_f1 of lead" in line and "corrected" in line for line in found
    )


def test_a_bundle_cannot_name_code_to_run(project, tmp_path, sumlab_command):
    code = samples.write(tmp_path / "metric.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    for change in ({"reference": str(code)}, {"params": {"metric": str(code)}}):

        def name_it(setup, change=change):
            setup["metrics"][0].update(change)

        sumlab_command(
            "verify", edited(project.bundle, tmp_path / "b.zip", "scoring.json", name_it)
        )
        assert not (tmp_path / "ran").exists()


def test_a_damaged_archive_is_refused_without_a_traceback(project, tmp_path, sumlab_command):
    for data in samples.damaged(project.bundle.read_bytes(), random.Random(1), 30):
        (tmp_path / "b.zip").write_bytes(data)
        code, out, err = sumlab_command("verify", tmp_path / "b.zip")
        assert (code == 2 and "damaged" in err) or (code == 0 and "verifies" in out), err
    cut = edited(project.bundle, tmp_path / "b.zip", "study.json", dict.clear)
    assert "it lacks 'format'" in sumlab_command("verify", cut)[2]


def test_an_oversized_archive_is_refused_unread(tmp_path, monkeypatch, sumlab_command):
    with zipfile.ZipFile(tmp_path / "b.zip", "w", zipfile.ZIP_DEFLATED) as large:
        large.writestr("bundle.json", b"\xff" * 3_000_000)
    monkeypatch.setattr(archive, "MOST_BYTES", 2_000_000)
    code, _, err = sumlab_command("verify", tmp_path / "b.zip")
    assert code == 2 and "3 MB in 1 files is too large; a bundle may hold 2 MB" in err


def test_errors_show_however_quiet_the_run(project):
    lock = samples.write(
        project.folder / ".snakemake/locks/0.output.lock", "results/tiny/scores.parquet"
    )
    done = project.run("--quiet", "all", "--forceall", check=False)
    lock.unlink()
    assert done.returncode == 1 and "Directory cannot be locked" in done.stdout
