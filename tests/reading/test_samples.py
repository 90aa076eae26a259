"""Several samples of one system count as its seeds, however they are saved."""

from pathlib import Path

import pandas
import pytest

import samples
import sumlab
from sumlab import InputError

GOLD = {"a": "The dam broke.", "b": "The mill closed."}
# ROUGE-1 recall is 1, 1/3 and 2/3 for the three samples.
RUNS = [GOLD, {"a": "Dam.", "b": "Mill."}, {"a": "The dam.", "b": "The mill."}]
ROWS = [{"id": k, "seed": n, "summary": run[k]} for n, run in enumerate(RUNS) for k in GOLD]
LISTS = {name: [run[name] for run in RUNS] for name in GOLD}


def saved(name, rows):
    return samples.write_jsonl(Path(name), rows)


def in_files():
    return [samples.write(Path(f"gpt-{n}.txt"), "\n".join(RUNS[n].values())) for n in range(3)]


FORMS = {
    "files": lambda: ({"gpt": in_files()}, {}),
    "pattern": lambda: (in_files() and {"gpt": Path("gpt-*.txt")}, {}),
    "rows": lambda: ({"gpt": saved("g.jsonl", ROWS[::-1])}, {}),
    "lists": lambda: (
        {"gpt": saved("g.jsonl", [{"id": k, "samples": LISTS[k]} for k in GOLD])},
        {},
    ),
    "choices": lambda: (
        {"gpt": saved("g.jsonl", [{"choices": [{"text": t} for t in LISTS[k]]} for k in GOLD])},
        {"output": "choices.*.text"},
    ),
    "columns": lambda: (
        {"gpt": saved("g.jsonl", [{f"try{n}": RUNS[n][k] for n in range(3)} for k in GOLD])},
        {"output": "try*"},
    ),
    "frame": lambda: ({"gpt": pandas.DataFrame(RUNS).T}, {}),
    "long frame": lambda: (pandas.DataFrame(ROWS).assign(system="gpt"), {}),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("form", FORMS)
def test_the_score_is_the_mean_over_the_samples(form):
    systems, columns = FORMS[form]()
    scores = sumlab.compare(systems, GOLD, columns=columns).set_index("metric")
    assert scores.loc["rouge1_recall", "value"] == pytest.approx(2 / 3)
    assert scores.loc["rouge1_recall", ["seeds", "n"]].tolist() == [3, 2]


def test_a_sample_that_lacks_a_document_is_refused():
    uneven = [{"id": "a", "samples": LISTS["a"]}, {"id": "b", "samples": LISTS["b"][:2]}]
    for systems, message in (
        ({"gpt": saved("rows.jsonl", ROWS[:-1])}, "the id 'b' has no summary"),
        ({"gpt": saved("lists.jsonl", uneven)}, "has 2 under 'samples', but another row has 3"),
        (pandas.DataFrame(ROWS[:-1]).assign(system="gpt"), "one row for each document"),
    ):
        with pytest.raises(InputError, match=message):
            sumlab.compare(systems, GOLD)


def test_a_seed_for_each_document_makes_no_samples():
    rows = [{"id": name, "seed": n, "summary": GOLD[name]} for n, name in enumerate(GOLD)]
    assert set(sumlab.compare({"gpt": saved("g.jsonl", rows)}, GOLD).seeds) == {1}


def test_a_study_gives_each_sample_a_seed():
    saved("g.jsonl", ROWS)
    entry = {"name": "gpt", "method": "outputs", "path": "g.jsonl", "samples": 3}
    study = samples.study({"summarizers": [entry], "seeds": [7]})
    assert study.systems["summarizers/gpt"].seeds == (1, 2, 3)
