"""From a study to a blind sheet, through two raters' files, to the table. The ratings are made up."""

import csv
import json

import pytest

import samples
import sumlab
from samples import write
from sumlab import Document
from sumlab.bundle.verifying import verify
from sumlab.judgments.blind_sheets import item_code, matched, write_sheet
from sumlab.judgments.filled_sheets import read_ratings
from workflows import Project


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, rows, separator=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return str(path)


def test_from_a_study_through_two_raters_to_the_table(tmp_path):
    rating = {"systems": ["lexrank", "random"], "documents": 10, "criteria": ["relevance"]}
    project = Project.tiny(
        tmp_path, summarizers=["lead", "lexrank", "random"], rating=rating, seeds=[1, 2]
    )
    project.run("rating")
    sheet, key = (rows_of(project.results / f"rating/{name}.csv") for name in ("sheet", "key"))
    system = {row["item"]: row["system"] for row in key}
    assert len(sheet) == 20 and "lexrank" not in str(sheet)
    assert {system[row["item"]] for row in sheet[::2]} == {"lexrank", "random"}

    first = [
        row | {"relevance": {"lexrank": "4", "random": "2"}[system[row["item"]]]} for row in sheet
    ]
    second = [row | {"relevance": f"{row['relevance']},5"} for row in first][::-1]
    second[0]["relevance"] = ""
    project.config["judgments"] = [
        save(tmp_path / "a.csv", first),
        save(tmp_path / "b.csv", second, ";", "cp1252"),
    ]
    output = project.run("bundle").stdout
    means = {
        name: project.score(system=name, metric="rated_relevance", split="dev")
        for name in rating["systems"]
    }
    expected = {"lexrank": 4.25, "random": 2.25}
    expected[system[second[0]["item"]]] -= 0.25 / 10
    assert {name: row["value"] for name, row in means.items()} == pytest.approx(expected)
    assert "1 ratings are blank" in output and "Rated relevance: lexrank ranks first" in output
    table = (project.results / "report/tables/paper-summarization.tex").read_text()
    assert "20 summaries, with 39 ratings by 2 raters. Krippendorff's alpha is 0.89" in table
    assert (
        r"\downarrow"
        in next(line for line in table.splitlines() if line.startswith("random")).split("&")[4]
    )
    rows = json.loads((project.results / "ratings.json").read_text())["correlations"]
    assert {"rouge1_f1", "words"} <= {row["metric"] for row in rows if row["value"] is not None}
    verdict = verify(project.results / "bundle.zip", None)
    assert verdict.differences == []
    for unchecked in ("Krippendorff's alpha", "numbers of raters", "correlations with the ratings"):
        assert unchecked in " ".join(verdict.unchecked)


SUMMARIES = {("d", "a"): "=1+1 is text.", ("d", "b"): "Rain fell."}


def documents_of(ids):
    return [Document(name, ["Long. " * 6000]) for name in ids]


def test_text_stays_text_and_a_changed_summary_loses_its_rating(tmp_path):
    write_sheet(tmp_path, documents_of(["d"]), SUMMARIES, ["q"], (1, 5), 1)
    sheet = rows_of(tmp_path / "sheet.csv")
    assert (
        "'=1+1 is text." in [row["summary"] for row in sheet]
        and "document-1.txt" in sheet[0]["text"]
    )
    judgments = read_ratings([save(tmp_path / "r.csv", [row | {"q": 3} for row in sheet])])
    ratings = matched(judgments, SUMMARIES | {("d", "b"): "Rain fell?"}, documents_of)
    assert ratings.numbers == {"q": {("d", "a"): {str(tmp_path / "r.csv"): 3}}}
    assert "has changed since" in ratings.warnings()[0]


ITEM = item_code("d", "b", "Rain fell.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"item,q\n{ITEM},good", "row 2: 'q' must be a number"),
        (
            f"item,rater,q\n{ITEM},Ann,1\n{ITEM.upper()},ann.,2",
            "row 3: 'ann' has rated this already",
        ),
        (f"item,q\n{ITEM},4_5", "row 2: 'q' must be a number"),
        (f'item,q\n{ITEM},"1,200"', "may mark thousands or decimals"),
        (
            f"item,summary,q\n{ITEM},'=1+1 is text.,1\n{item_code('d', 'a', '=1+1 is text.')},Rain fell.,2",
            "row 2: its summary is another item's",
        ),
        ("item,q\nbbb-ccc,1", "row 2: the item 'bbb-ccc' is of no system"),
        ("id,system,summary,q\nd,c,Rain fell.,1", "row 2: unknown system 'c'"),
    ],
)
def test_a_bad_sheet_is_named_with_its_row(text, message, tmp_path):
    with pytest.raises(sumlab.InputError, match=message):
        matched(read_ratings([str(write(tmp_path / "r.csv", text))]), SUMMARIES, documents_of)


def test_one_file_under_two_names_is_one_rater(tmp_path):
    path = write(tmp_path / "r.csv", f"item,q\n{ITEM},1")
    with pytest.raises(sumlab.InputError, match="has rated this already"):
        matched(read_ratings([str(path), f"{tmp_path}/./r.csv"]), SUMMARIES, documents_of)


def test_a_criterion_cannot_have_the_name_of_a_column_of_text():
    with pytest.raises(sumlab.InputError, match="column 'Title' holds text"):
        samples.study({"rating": {"criteria": ["Title"]}})
