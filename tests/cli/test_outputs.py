"""Files of outputs and of ratings, as tools write them. Every input is model-written."""

import json

import pandas as pd
import pytest

import sumlab
from samples import write, write_jsonl

GOLD = {"k7": "Snow closed the pass.", "k2": "Owls nest in oaks."}
# Two of three words, of a reference of four: an F1 of 4/7. The second shares no word.
MINE = {"k7": "Snow closed roads.", "k2": "Sales fell."}
F1 = 2 / 7


def lines(rows):
    return "\n".join(map(json.dumps, rows))


def f1(tmp_path, name, content, gold=None, **options):
    gold = gold or write_jsonl(
        tmp_path / "gold.jsonl", [{"id": k, "summary": t} for k, t in GOLD.items()]
    )
    scores = sumlab.compare([write(tmp_path / name, content)], gold, **options)
    return scores.set_index("metric").value["rouge1_f1"]


BY_ROW = [{"label": GOLD[key], "predict": MINE[key]} for key in GOLD]
BACKWARDS = list(MINE.items())[::-1]
NESTED = [
    {"id": f"job{k}", "tag": key, "reply": {"choices": [{"text": text}]}}
    for k, (key, text) in enumerate(BACKWARDS)
]
PATHS = {"id": "tag", "output": "reply.choices.0.text"}


@pytest.mark.parametrize(
    ("name", "content", "columns"),
    [
        ("a.jsonl", lines(BY_ROW), {}),
        ("a.txt", lines(BY_ROW), {"output": "predict"}),
        ("a.csv", pd.DataFrame(BY_ROW).to_csv(), {}),
        ("a.json", json.dumps(list(MINE.values())), {}),
        ("a.json", json.dumps(dict(BACKWARDS)), {}),
        ("a.jsonl", lines(NESTED), PATHS),
        ("a.csv", pd.DataFrame(NESTED).to_csv(index=False), PATHS),
        ("a.tsv", "".join(f"{key}\t{text}\n" for key, text in BACKWARDS), {"id": 1, "output": 2}),
    ],
)
def test_outputs_are_matched_by_id_by_key_or_by_row(name, content, columns, tmp_path):
    assert f1(tmp_path, name, content, columns=columns) == pytest.approx(F1)


def test_a_named_id_serves_the_gold_and_the_outputs_and_rows_are_not_guessed(tmp_path):
    gold = write(
        tmp_path / "g.csv", pd.DataFrame(GOLD.items(), columns=["case", "note"]).to_csv(index=False)
    )
    mine = pd.DataFrame(BACKWARDS, columns=["case", "note"]).to_csv(index=False)
    columns = {"summaries": "note", "output": "note"}
    with pytest.raises(sumlab.InputError, match=r"ids could be under 'case'.*--column id="):
        f1(tmp_path, "a.csv", mine, gold, columns=columns)
    assert f1(tmp_path, "a.csv", mine, gold, columns=columns | {"id": "case"}) == pytest.approx(F1)


def table(**columns):
    cells = {name: list(c.values()) if isinstance(c, dict) else c for name, c in columns.items()}
    return pd.DataFrame({"id": list(GOLD)} | cells).to_csv(index=False)


@pytest.mark.parametrize("generic", ["summary", "text", "output", "original summary"])
@pytest.mark.parametrize("system", ["bart", "t5 max length"])
def test_a_generic_name_beside_other_texts_may_be_the_gold(generic, system, tmp_path):
    mine = table(**{generic: GOLD, system: MINE})
    with pytest.raises(sumlab.InputError, match=f"'{generic}' or '{system}'.*--column output="):
        f1(tmp_path, "a.csv", mine)
    assert f1(tmp_path, "a.csv", mine, columns={"output": system}) == pytest.approx(F1)


@pytest.mark.parametrize(
    "columns",
    [
        {"summary": MINE, "source_document": GOLD, "title": GOLD, "query": GOLD, "target": GOLD},
        {"summary": MINE, "run": "BART large", "seconds": [1.5, 2], "copy": MINE},
        {"prediction": MINE, "bericht": GOLD},
    ],
)
def test_columns_with_other_roles_leave_one_reading(columns, tmp_path):
    assert f1(tmp_path, "a.csv", table(**columns)) == pytest.approx(F1)


def test_a_lone_column_that_equals_the_gold_scores_1(tmp_path):
    with pytest.warns(UserWarning, match="equal their references"):
        assert f1(tmp_path, "a.csv", table(summary=GOLD)) == 1


def test_one_id_has_one_spelling(tmp_path):
    gold = write_jsonl(
        tmp_path / "g.jsonl",
        [{"id": i, "summary": t} for i, t in zip([7, "é"], GOLD.values(), strict=True)],
    )
    mine = [{"id": "e\u0301 ", "summary": MINE["k2"]}, {"id": 7.0, "summary": MINE["k7"]}]
    assert f1(tmp_path, "a.jsonl", lines(mine), gold) == pytest.approx(F1)
    as_csv = f"id,summary\né,{MINE['k2']}\n7.0,{MINE['k7']}\n"
    assert f1(tmp_path, "a.csv", as_csv, gold) == pytest.approx(F1)


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.txt", "".join(f"{key}\t{text}\n" for key, text in MINE.items()), {}, "cells with tabs"),
        ("a.txt", "[{'summary_text': 'A.'}]\n" * 2, {}, "JSON records"),
        ("a.txt", "A.\nB.\n", {"columns": {"output": "predict"}}, "cannot apply"),
        ("a.txt", "A.\nB.\n", {"columns": {"id": "tag"}}, "unknown column 'tag'"),
        ("a.csv", pd.DataFrame(BY_ROW)[::-1].to_csv(), {}, "ids could be under ''"),
        ("a.jsonl", lines(BY_ROW[:1]), {}, "1 rows and no ids, but there are 2"),
        ("a.jsonl", lines({"id": k, "doc_id": d, "summary": "A."} for k, d in zip(GOLD, [*GOLD][::-1], strict=True)), {}, "'doc id', or under 'id'"),
        ("a.jsonl", lines(NESTED), {"columns": PATHS | {"output": "reply.choice.0"}}, "unknown column"),
    ],
)  # fmt: skip
def test_outputs_in_doubt_are_refused(name, content, options, message, tmp_path):
    with pytest.raises(sumlab.InputError, match=message):
        f1(tmp_path, name, content, **options)


@pytest.mark.parametrize(
    "options", [{"columns": {"summaries": "note"}}, {"summary_lists": "sentences"}]
)
def test_an_option_for_tables_cannot_apply_to_lines(options, tmp_path):
    with pytest.raises(sumlab.InputError, match="cannot apply"):
        f1(tmp_path, "a.txt", "A.\n", write(tmp_path / "g.txt", "A.\n"), **options)


@pytest.mark.parametrize("empty", [None, "", " "])
def test_empty_summaries_score_0_and_are_counted(empty, tmp_path):
    mine = lines([{"id": "k7", "summary": MINE["k7"]}, {"id": "k2", "summary": empty}])
    with pytest.warns(UserWarning, match="1 of 2 summaries by a.jsonl are empty"):
        assert f1(tmp_path, "a.jsonl", mine) == pytest.approx(F1)


SCORES, RATINGS = [0.1, 0.4, 0.3, 0.9], [0, 1, 0, 1]
RATED = [{"id": "ab"[k // 2], "system": "xy"[k % 2], "mine": SCORES[k]} for k in range(4)]
PEARSON = pd.Series(SCORES).corr(pd.Series(RATINGS))


def rated(change):
    return [row for k in range(4) for row in change(RATED[k], RATINGS[k])]


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        (rated(lambda row, n: [row | {"good": ["No", "yes"][n]}]), {}),
        (rated(lambda row, n: [row | {"good": ["FALSE", "TRUE"][n]}]), {}),
        (rated(lambda row, n: [row | {"worker_id": w, "good": n} for w in (11, 12)]), {}),
        (rated(lambda row, n: [row | {"annotator_id": w, "good": n} for w in "pq"]), {}),
        (rated(lambda row, n: [row | {"who": w, "good": n} for w in (11, 12)]), {"rater": "who"}),
        (rated(lambda row, n: [row | {"id": 0, "tale": row["id"], "good": n}]), {"id": "tale"}),
        (rated(lambda row, n: [row | {"system": {"name": row["system"]}, "good": n}]), {"system": "system.name"}),
        (rated(lambda row, n: [row | {"votes": [{"good": n - 1}, {"good": n + 1}]}]), {}),
        (rated(lambda row, n: [row | {"lay": [{"good": 1 - n}], "pro": [{"good": n}]}]), {"ratings": "pro"}),
    ],
)  # fmt: skip
def test_ratings_in_other_shapes_give_the_same_correlation(rows, columns, tmp_path):
    for given in (write_jsonl(tmp_path / "r.jsonl", rows), pd.DataFrame(rows)):
        found = sumlab.correlate(given, ["mine"], columns=columns, resamples=10)
        (row,) = found.query("level == 'global' and coefficient == 'pearson'").itertuples()
        assert (row.criterion, row.value) == ("good", pytest.approx(PEARSON))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (rated(lambda row, n: [row | {"lay": [{"good": n}], "pro": [{"good": n}]}]), "'lay' or 'pro'"),
        (rated(lambda row, n: [row | {"doc_id": row["mine"], "good": n}]), "'id' or 'doc id'"),
        (rated(lambda row, n: [row | {"summary": "A b.", "prediction": "C d.", "good": n}]), "'summary' or 'prediction'"),
        (rated(lambda row, n: [row | {"good": [3, "yes"][n]}]), "'yes' among numbers"),
        ([{"id": "a", "system": name, "good": 1} for name in ("bart", "BART")], "'BART' could be 'bart'"),
        ([{"id": "a", "system": name, "good": 1} for name in ("bart", "ｂａｒｔ.")], "could be 'bart'"),
        ([{"id": name, "system": "x", "good": 1} for name in ("7", "7.0")], "'7.0' could be '7'"),
        ([{"tale": "a", "system": "x", "good": 1}], "has no id.*--column id="),
    ],
)  # fmt: skip
def test_ratings_in_doubt_are_refused(rows, message):
    with pytest.raises(sumlab.InputError, match=message):
        sumlab.correlate(pd.DataFrame(rows), ["mine"])


def test_the_command_maps_columns_and_names_a_spreadsheets_row(tmp_path, sumlab_command):
    path = write(tmp_path / "r.csv", 'tale,by,note,mine,good\na,x,"two\nlines",1,1\na,y,,2,fine\n')
    arguments = ["--metrics", "mine", "--column", "id=tale", "--column", "system=by"]
    assert (
        "r.csv, row 3: 'good' must be a number" in sumlab_command("correlate", path, *arguments)[2]
    )
