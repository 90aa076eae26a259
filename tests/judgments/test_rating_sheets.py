"""A blind sheet comes back filled in, and is counted truly or refused. The ratings are made up."""

import csv
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

import samples
import sumlab
from comparisons import QUALITY, described, of_quality
from sumlab import Document
from sumlab.core.tallies import SystemRun
from sumlab.evaluation.coverage import on_shared_documents
from sumlab.evaluation.evaluator import TASK
from sumlab.evaluation.sums import collect
from sumlab.judgments.blind_sheets import matched, write_sheet
from sumlab.judgments.filled_sheets import measure_of, read_ratings
from sumlab.report.paper_table import paper_sheet
from sumlab.report.ratings import rating_findings, rating_sheets

DOCUMENTS = [Document(f"d{k:03}", [f"Town {k} floods."], query=f"Łódź or {k}?") for k in range(10)]
SYSTEMS, CRITERIA = ["lead", "new"], ["relevance", "fluency"]
SUMMARIES = {(each.id, name): f"{name} on {each.id}" for each in DOCUMENTS for name in SYSTEMS}


@pytest.fixture
def sheet(tmp_path):
    write_sheet(tmp_path, DOCUMENTS, SUMMARIES, CRITERIA, (1, 5), 1)
    with (tmp_path / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row | {"relevance": 1 + k % 5, "fluency": 3} for k, row in enumerate(rows)]


@pytest.fixture
def save(tmp_path):
    def saved(name, rows):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        return str(tmp_path / name)

    return saved


def study(*paths, **rating):
    return samples.study({"rating": {"criteria": CRITERIA} | rating, "judgments": list(paths)})


def without(row, *columns):
    return {column: cell for column, cell in row.items() if column not in columns}


def test_the_scale_is_shown_and_enforced(sheet, save):
    assert {row["rating scale"] for row in sheet} == {"1 to 5"}
    assert len(study(save("a.csv", sheet)).rated) == 2
    with pytest.raises(sumlab.InputError, match=r"scale 1 to 5, but `rating\.scale` is 1 to 7"):
        study(save("a.csv", sheet), scale=[1, 7])
    sheet[2]["fluency"] = 33
    with pytest.raises(sumlab.InputError, match=r"a\.csv, \w+ 4: 'fluency' is 33, which is off"):
        study(save("a.csv", sheet))
    assert study(save("a.csv", [without(row, "rating scale") for row in sheet]), scale=[0, 100])


def test_a_sheet_that_is_not_utf8_needs_its_encoding(sheet, save):
    path = Path(save("a.csv", sheet))
    path.write_text(path.read_text("utf-8"), "cp1250")
    with pytest.raises(sumlab.InputError, match=r"a\.csv, line 2: not UTF-8"):
        study(str(path))
    assert len(study(str(path), encoding="cp1250").rated) == 2


def test_a_scale_ascends():
    with pytest.raises(sumlab.InputError, match="give the lowest rating, and then the highest"):
        study(scale=[5, 1])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda row, k: without(row, "fluency") | {"fluent": 3}, "2: the column 'fluent' is none"),
        (lambda row, k: row | {"minutes": 2 if k == 5 else ""}, "7: the column 'minutes' is none"),
        (lambda row, k: without(row, *CRITERIA), "2: has no column for any of relevance"),
    ],
)
def test_a_renamed_or_added_column_is_no_criterion(change, message, sheet, save):
    ann = [row | {"rater": "ann"} for row in sheet]
    bo = [change(row, k) | {"rater": "bo"} for k, row in enumerate(sheet)]
    with pytest.raises(sumlab.InputError, match=message):
        study(save("a.csv", ann), save("b.csv", bo))


@pytest.mark.parametrize(
    "copy",
    [
        lambda rows: rows[::-1],
        lambda rows: rows[:7],
        lambda rows: [rows[0] | {"fluency": 4}, *rows[1:]],
        lambda rows: [row | {"rater": "Ann"} for row in rows],
    ],
)
def test_a_sheet_and_its_copy_are_not_two_raters(copy, sheet, save):
    with pytest.raises(sumlab.InputError, match=r"b\.csv, \w+ \d+: has the rating of .*a\.csv"):
        read_ratings([save("a.csv", sheet), save("b.csv", copy(sheet))])


def test_two_people_may_agree_if_they_sign(sheet, save):
    paths = [
        save(f"{name}.csv", [row | {"rater": name} for row in sheet]) for name in ("ann", "bo")
    ]
    assert {each.rater for each in read_ratings(paths)} == {"ann", "bo"}


def as_earlier_releases_wrote_it(row):
    return without(row, "rating scale") | {"item": row["item"].rpartition("-")[0]}


@pytest.mark.parametrize("change", [{"query": "Who pays?"}, {"sentences": ["Town 0 burns."]}])
@pytest.mark.parametrize(
    "form", [dict, as_earlier_releases_wrote_it, lambda row: without(row, "query", "text")]
)
def test_ratings_for_a_changed_query_or_document_do_not_count(form, change, sheet, save):
    judgments = read_ratings([save("a.csv", list(map(form, sheet)))])
    assert len(matched(judgments, SUMMARIES, lambda _: DOCUMENTS).numbers["fluency"]) == 20
    changed = [replace(DOCUMENTS[0], **change), *DOCUMENTS[1:]]
    ratings = matched(judgments, SUMMARIES, lambda _: changed)
    assert {name for name, _ in ratings.numbers["fluency"]} == {each.id for each in changed[1:]}
    assert "2 rows" in ratings.warnings()[0] and "a query or a document" in ratings.warnings()[0]


def test_a_query_that_a_spreadsheet_garbled_is_still_the_query(sheet, save):
    garbled = [
        row | {"query": row["query"].encode("cp1252", "replace").decode("cp1252")} for row in sheet
    ]
    assert not matched(
        read_ratings([save("a.csv", garbled)]), SUMMARIES, lambda _: DOCUMENTS
    ).outdated


@pytest.mark.parametrize("seed", range(25))
def test_the_counts_of_ratings_are_true_for_each_criterion(seed, sheet, save):
    rng, paths, given = random.Random(seed), [], []
    for rater in ["ann", "bo", "cy"][: rng.randint(1, 3)]:
        gaps = {(c, s): rng.choice([0, 0, 0.05, 0.8, 1]) for c in CRITERIA for s in SYSTEMS}
        rows = []
        for row in sheet:
            system = row["summary"].split()[0]
            numbers = {c: rng.randint(1, 5) for c in CRITERIA if rng.random() >= gaps[c, system]}
            given += [(c, system, row["id"], rater) for c in numbers]
            rows.append(row | dict.fromkeys(CRITERIA, "") | numbers | {"rater": rater})
        paths.append(save(f"{rater}.csv", rows))
    ratings = matched(read_ratings(paths), SUMMARIES, lambda _: DOCUMENTS)
    ids = [each.id for each in DOCUMENTS]
    counted = [
        tally
        for name in SYSTEMS
        for tally in SystemRun(TASK, "test", "document", name).tallies(
            ratings.counts(name, ids, "")
        )
    ]
    record = ratings.record(on_shared_documents(collect(counted, {})))
    counted += of_quality(dict.fromkeys(SYSTEMS, [1] * 10))
    results = described(counted, [QUALITY, *map(measure_of, CRITERIA)], ratings=record)
    sheets = " ".join(each.footnote for each in rating_sheets(results))
    said = [paper_sheet({"news": results}, TASK).note, sheets, str([*rating_findings(results)])]

    for criterion in CRITERIA:
        own = [(system, name, rater) for c, system, name, rater in given if c == criterion]
        documents = [{name for s, name, _ in own if s == system} for system in SYSTEMS]
        shared = set.intersection(*filter(None, documents)) if own else set()
        if len(shared) >= 0.9 * len(set.union(*documents)):
            own = [each for each in own if each[1] in shared]
        summaries, raters = {each[:2] for each in own}, {each[2] for each in own}
        truth = [(str(len(summaries)), str(len(own)), str(len(raters)))] if own else []
        for text in said:
            pattern = (
                rf"Rated {criterion} is over (\d+) summar\w+, with (\d+) ratings? by (\d+) rater"
            )
            assert re.findall(pattern, text) == truth
        rows = results.find(metric=f"rated_{criterion}")
        assert sum(row["n"] for row in rows) == len(summaries)
