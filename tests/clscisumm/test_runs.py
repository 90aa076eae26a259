"""Both profiles on a two-paper gold folder, with figures worked out from their rules."""

import json

import pytest

from samples import COLUMNS, write, write_task1


def row(number, citing, sids, facet="Method_Citation", paper="P1"):
    cited = "".join(f'<S sid="{sid}">word{sid} other{sid}</S>' for sid in sids)
    return (
        number,
        paper,
        citing,
        f"citance {'x' * number}",
        ",".join(f"'{sid}'" for sid in sids),
        cited,
        facet,
    )


@pytest.fixture
def score(tmp_path, sumlab_command):
    write_task1(
        tmp_path / "gold/Task1/P1_a.csv",
        [row(1, "C", [1]), row(2, "C", [2]), row(3, "D", [3], "Result_Citation")],
    )
    write_task1(tmp_path / "gold/Task1/P2_a.csv", [row(1, "C", [1], paper="P2")])
    write(tmp_path / "gold/Task2/P1_a.human.txt", "red fox runs")
    write(tmp_path / "gold/Task2/P1_b.human.txt", "blue owl sleeps")
    write(tmp_path / "stop.txt", "the")

    def run(rows, profile, summary="red fox runs", columns=COLUMNS, stop=True):
        write_task1(tmp_path / "run/task1/p1.CSV", rows, columns)
        write(tmp_path / "run/task2/P1.system.txt", summary)
        options = ["--stopwords", tmp_path / "stop.txt"] * stop
        code, out, err = sumlab_command(
            "score",
            tmp_path / "run",
            "--gold",
            tmp_path / "gold",
            "--profile",
            profile,
            "--json",
            *options,
        )
        assert code == 0, err
        assert "no Task1 file for P2" in err
        return json.loads(out) | {"warnings": err}

    return run


def precision_recall(task):
    return task["precision"], task["recall"]


def test_official_keeps_one_row_a_citing_paper_and_skips_a_missing_paper(score):
    rows = [row(1, "C", [9]), row(2, "C", [2]), row(3, "D", [3], "Results_Citation")]
    official, corrected = score(rows, "official"), score(rows, "corrected")
    assert precision_recall(official["task1a"]) == (1, 1)
    assert precision_recall(official["task1b"]) == (1 / 2, 1 / 2)
    assert precision_recall(corrected["task1a"]) == (2 / 3, 2 / 4)
    assert precision_recall(corrected["task1b"]) == (2 / 3, 2 / 4)


def test_official_charges_nothing_for_facets_of_wrong_spans_and_twice_for_a_repeat(score):
    rows = [row(2, "C", [2, 7, 7]), row(3, "D", [8], "Aim_Citation")]
    official = score(rows, "official")
    assert precision_recall(official["task1a"]) == (1 / 4, 1 / 2)
    assert precision_recall(official["task1b"]) == (1, 1 / 2)
    assert precision_recall(score(rows, "corrected")["task1a"]) == (1 / 3, 1 / 4)


def test_official_ignores_a_row_without_marked_text_and_counts_an_unknown_key(score):
    unmarked = (*row(2, "C", [9])[:5], "plain", "Method_Citation")
    official = score([row(1, "C", [2]), unmarked, row(4, "Z", [1])], "official")
    assert (
        precision_recall(official["task1a"])
        == precision_recall(official["task1b"])
        == (1 / 2, 1 / 2)
    )


def test_without_a_facet_column_overlapping_keys_do_not_count(score):
    official = score([row(2, "C", [2])], "official", columns=COLUMNS[:-1])
    assert precision_recall(official["task1b"]) == (0, 0)
    assert official["task1a"]["precision"] == 1


def test_official_counts_the_last_annotator_alone_and_scores_markup(score):
    rows, marked = [row(1, "C", [1])], '<S sid="1">blue owl sleeps</S>'
    assert score(rows, "official")["task2"]["human"]["rouge2"]["f1"] == 0
    assert precision_recall(score(rows, "official", marked)["task2"]["human"]["rouge2"]) == (
        2 / 6,
        1,
    )
    assert precision_recall(score(rows, "corrected", marked)["task2"]["human"]["rouge2"]) == (
        1 / 2,
        1 / 2,
    )


def test_corrected_cuts_a_summary_at_250_words(score):
    long = "filler " * 250 + "blue owl sleeps"
    assert score([row(1, "C", [1])], "corrected", long)["task2"]["human"]["rouge2"]["recall"] == 0


def test_without_the_stop_list_the_overlap_figures_remain(score):
    result = score([row(2, "C", [2])], "official", stop=False)
    assert "task2" not in result and result["task1a"]["precision"] == 1
    assert "ROUGE is left out" in result["warnings"]


@pytest.mark.parametrize("task", ["Task1", "Task2"])
def test_a_run_that_lacks_a_paper_must_name_its_profile(task, tmp_path, sumlab_command):
    def answer(folder, paper):
        if task == "Task1":
            write_task1(tmp_path / folder / f"Task1/{paper}.csv", [row(1, "C", [1], paper=paper)])
        else:
            write(tmp_path / folder / f"Task2/{paper}.human.txt", "red fox runs")

    for folder, paper in (("gold", "P1"), ("gold", "P2"), ("run", "P1")):
        answer(folder, paper)
    command = ["score", tmp_path / "run", "--gold", tmp_path / "gold", "--json"]
    command += ["--stopwords", write(tmp_path / "stop.txt", "the")]
    code, _, err = sumlab_command(*command)
    assert code == 2 and f"no {task} file for 1 of 2 papers (P2)" in err
    assert "--profile corrected" in err and "--profile official" in err
    answer("run", "P2")
    assert json.loads(sumlab_command(*command)[1])["signature"].startswith("profile:official")
