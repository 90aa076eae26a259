"""A caption, a finding or a bold figure comes from the rows that it describes."""

import random
import re
from statistics import fmean

import pytest

from comparisons import OTHER, QUALITY, RATED, described, of_quality, tallies
from sumlab.evaluation.evaluator import TASK
from sumlab.evaluation.frames import from_frame, to_frame
from sumlab.evaluation.ranking import by_mean_rank
from sumlab.metrics.words import LENGTH
from sumlab.report.findings import headline
from sumlab.report.leaderboards import leaderboards
from sumlab.report.overview import systems_by_corpora
from sumlab.report.paper_table import paper_sheet
from sumlab.report.rankings import ranking_plots
from sumlab.report.ratings import rating_findings, rating_sheets
from sumlab.report.sheets.latex import latex


def paper(results):
    return paper_sheet({"news": results}, TASK)


def interval_sheet(results):
    return paper_sheet({"news": results}, TASK, with_intervals=True)


def bold(sheet, column=1):
    return {row[0] for row in sheet.rows if row[column] and row[column].is_best}


def every_table(results, measures):
    """As the terminal, the paper, the report and the overview have it, with the measures in each."""
    yield paper_sheet({"": from_frame(to_frame(results))}, TASK), measures
    yield paper(results), measures
    yield leaderboards(results, TASK)[0], measures
    for measure in measures:
        if sheet := systems_by_corpora({"news": results}, TASK, "document", measure):
            yield sheet, [measure]


def test_a_figure_from_two_of_eight_documents_is_not_ranked():
    results = described(of_quality({"lead": [3] * 8, "picky": [5, 5] + [None] * 6}))
    assert not results.tests and not bold(paper(results)) and not ranking_plots(results, TASK)
    for sheet, _ in every_table(results, [QUALITY]):
        printed = "".join(line for line in latex(sheet).splitlines() if not line.startswith("%"))
        assert (
            "not ranked or tested, as the systems have only 2 of 8 documents in common" in printed
        )
        assert "over 8 documents for lead; 2 documents for picky" in printed
        assert [row[0] for row in sheet.rows] == ["lead", "picky"]
        assert "bold" not in printed and "Holm" not in printed
    assert headline(results, TASK).startswith("No system is ranked by Quality on the test set")


def test_systems_are_compared_on_the_documents_that_all_have():
    """On its own documents, picky would lead by 3.00 to 2.70."""
    results = described(of_quality({"lead": [0] + [3] * 9, "picky": [None] + [3] * 9}))
    assert [(row["value"], row["n"]) for row in results.ranked(TASK)] == [(3, 9), (3, 9)]
    assert "Quality: over 9 documents, which all systems have." in paper(results).note
    assert "tie for first on the test set (9 documents)" in headline(results, TASK)


def test_a_system_without_the_objective_keeps_its_other_figures():
    counted = of_quality({"lead": [1] * 8, "mute": [None] * 8, "new": [2] * 8})
    for sheet, _ in every_table(described(counted), [QUALITY]):
        assert "Quality: no figure for mute." in f"{sheet.note} {sheet.footnote}"
    assert [row[0] for row in paper(described(counted)).rows] == ["new", "lead", "mute"]
    assert leaderboards(described(counted), TASK)[0].rows[-1][:2] == ["mute", None]


def test_a_system_that_ran_on_few_documents_does_not_hold_back_the_others():
    results = described(of_quality({"lead": [1] * 20, "new": [2] * 20, "partial": [5] * 4}))
    assert bold(paper(results)) == {"new"}
    assert [test["system"] for test in results.tests] == ["new"]
    assert "not ranked or tested for partial" in paper(results).note
    assert headline(results, TASK).startswith("new ranks first on the test set (20 documents)")


def test_an_unranked_objective_leaves_the_other_columns_their_baseline():
    counted = [
        *tallies("lead", {"quality": [1] * 8, "other": [1] * 8, "words": [9] * 8}),
        *tallies("new", {"quality": [5] + [None] * 7, "other": [2] * 8, "words": [9] * 8}),
    ]
    board = leaderboards(described(counted, [QUALITY, OTHER]), TASK)[0]
    sizes = dict(zip(board.columns, board.rows[1], strict=True))
    assert (sizes["Documents"], sizes["Documents for Other"]) == (1, 8)
    sheet = paper(described(counted, [QUALITY, OTHER]))
    assert (bold(sheet, 1), bold(sheet, 2), sheet.rows[1][2].mark) == (set(), {"new"}, "↑")
    assert "tested against lead" in sheet.note


def sizes_said(text, label, systems):
    """Each system's documents and groups, and who is not ranked, as a reader of `text` finds them."""
    size = r"(\d+) documents?(?: in (\d+) groups?)?"
    found = dict.fromkeys(systems, re.search(rf"(?:Over|test set,) {size}", text).groups())
    unranked, lacking = set(), []
    for labels, remark in re.findall(r"(?:^|(?<=\. ))([\w ,]+): ([^.]*)\.", text):
        if label not in labels.split(", "):
            continue
        if remark.startswith("not ranked"):
            names = re.match("not ranked or tested for (.*), with too few", remark)
            unranked = set(re.split(", | and ", names[1]) if names else systems)
        elif remark.startswith("no figure for "):
            lacking = re.split(", | and ", remark.removeprefix("no figure for "))
        else:
            for part in remark.removeprefix("over ").split("; "):
                *numbers, names = re.match(rf"{size}(?: for (.*))?", part).groups()
                found |= dict.fromkeys(re.split(", | and ", names) if names else systems, numbers)
    found |= dict.fromkeys(lacking)
    sizes = {name: n and (int(n[0]), int(n[1] or n[0])) for name, n in found.items()}
    return sizes, {name for name in unranked if sizes[name]}


def figures_with_gaps(rng, size):
    """By system, seed and measure, with None for a gap. A system may lack whole documents, and a
    measure may fail on any summary. lead has every document, and the objective for the first."""
    given = {}
    for name in ["lead", "b", "c"][: rng.randint(2, 3)]:
        lost = 0 if name == "lead" else rng.choice([0, 0, 0.05, 0.5])
        summarized = [k == 0 or rng.random() >= lost for k in range(size)]
        for seed in rng.choice([[0], [1, 2]]):
            run = {LENGTH.name: [rng.randint(5, 9) if has else None for has in summarized]}
            for measure in (QUALITY, OTHER):
                gaps = rng.choice([0, 0, 0, 0, 0.03, 0.03, 0.5, 1])
                is_scored = [has and rng.random() >= gaps for has in summarized]
                is_scored[0] |= (name, measure) == ("lead", QUALITY)
                run[measure.name] = [rng.randint(1, 5) if has else None for has in is_scored]
            given.setdefault(name, {})[seed] = run
    return given


def documents_that_count(given, measure, size):
    """By the manual's rule: each system's documents, and the systems that are not ranked."""

    def having(name, key):
        return {k for k in range(size) if all(run[key][k] for run in given[name].values())}

    used = {name: found for name in given if (found := having(name, measure.name))}
    compared = {name for name in used if len(having(name, LENGTH.name)) >= 0.9 * size}
    shared = set.intersection(*(used[name] for name in compared)) if compared else set()
    if len(shared) < 0.9 * size:
        return used, set(used)
    return used | dict.fromkeys(compared, shared), used.keys() - compared


@pytest.mark.parametrize("seed", range(60))
def test_a_captions_counts_equal_those_of_its_rows_whatever_is_missing(seed):
    rng = random.Random(seed)
    size, measures = rng.choice([1, 5, 10, 30]), [QUALITY, OTHER, LENGTH]
    groups = [f"g{rng.randrange(rng.choice([1, 2, 12]))}" for _ in range(size)]
    groups = rng.choice([groups, [str(number) for number in range(size)]])
    given = figures_with_gaps(rng, size)
    counted = [
        tally
        for name, runs in given.items()
        for number, run in runs.items()
        for tally in tallies(name, run, seed=number)
    ]
    results = described(counted, [QUALITY, OTHER], groups)
    with_intervals = interval_sheet(results)
    tables = [*every_table(results, measures), (with_intervals, [QUALITY, OTHER])]
    lacks_an_interval = False

    for column, measure in enumerate(measures, 1):
        used, unranked = documents_that_count(given, measure, size)
        truth = dict.fromkeys(given) | {
            name: (len(found), len({groups[k] for k in found})) for name, found in used.items()
        }
        rows = {row["system"]: row for row in results.find(metric=measure.name)}
        assert rows.keys() == used.keys()
        for name, row in rows.items():
            mean = fmean(run[measure.name][k] for run in given[name].values() for k in used[name])
            assert (row["n"], row["value"]) == (len(used[name]), pytest.approx(mean))
            assert (row["ci_low"] is None) == (truth[name][1] < 6)
        for sheet, shown in tables:
            if measure in shown and rows:
                text = sheet.footnote or sheet.note
                assert sizes_said(text, measure.label, given) == (truth, unranked), text
        tested = {test["system"] for test in results.tests if test["metric"] == measure.name}
        in_bold = bold(paper(results), column)
        assert not (tested | in_bold) & unranked
        assert bool(in_bold) == (measure.tested and len(used.keys() - unranked) > 1)
        if measure.tested:
            cells = {row[0]: row[2 * column] for row in with_intervals.rows}
            undefined = {name for name in used if truth[name][1] < 6}
            assert {name for name in used if cells[name].text == "undefined"} == undefined
            lacks_an_interval |= bool(undefined)
    assert ("Where an interval is undefined" in with_intervals.note) == lacks_an_interval


@pytest.mark.parametrize(("groups", "said"), [("a" * 24, "1 group"), ("ab" * 12, "2 groups")])
def test_too_few_groups_have_no_interval(groups, said):
    results = described(of_quality({"lead": [1, 2, 4] * 8, "new": [2, 3, 5] * 8}), groups=groups)
    assert {
        row[end] for row in [*results.scores, *results.tests] for end in ("ci_low", "ci_high")
    } == {None}
    reason = "fewer than the 6 groups that a 95% interval needs"
    for sheet, _ in every_table(results, [QUALITY]):
        assert f"24 documents in {said}" in f"{sheet.note} {sheet.footnote}"
    with_intervals = interval_sheet(results)
    assert with_intervals.rows[0][2].text == "undefined" and reason in with_intervals.note
    assert reason in headline(results, TASK) and "not significant" in headline(results, TASK)
    assert reason in to_frame(results).reason[0]
    (plot,) = ranking_plots(results, TASK)
    assert reason in plot.caption and "<svg" in plot.svg


def test_six_groups_have_an_interval():
    results = described(of_quality({"lead": [*range(24)]}), groups="abcdef" * 4)
    (row,) = results.ranked(TASK)
    assert row["ci_low"] < 11.5 < row["ci_high"]


def test_tied_systems_are_called_tied():
    """The sums of the same figures in another order differ in their last bit."""
    figures = [0.1, 0.2, 0.3] * 3
    systems = {"a": figures[::-1], "b": sorted(figures), "lead": figures}
    results = described(of_quality(systems))
    text = headline(results, TASK)
    assert sorted(re.match(r"(\w+), (\w+) and (\w+) tie for first", text).groups()) == [*systems]
    assert "ranks first" not in text and "is level with lead" in text
    assert bold(paper(results)) == set(systems) and "ties with it" in paper(results).note

    text = headline(described([*of_quality(systems, "dev"), *of_quality(systems)]), TASK)
    assert text.startswith("a is chosen, as its name comes before that of b and lead")
    assert "it ranks 1 of 3, tied with" in text and "ranks first" not in text


def test_a_tie_on_one_corpus_favours_nobody_among_several():
    def ranking(**values):
        return [{"system": name, "value": v, "signature": ""} for name, v in values.items()]

    assert by_mean_rank([ranking(a=1, b=1, c=1), ranking(c=3, b=2, a=1)]) == ["c", "b", "a"]


def test_the_findings_name_the_test_sets_best_with_its_test():
    ours = {"lead": [1] * 12, "lexrank": [2] * 12}
    counted = [*of_quality(ours, "dev"), *of_quality(ours | {"imported": [4] * 12})]
    choice, best = headline(described(counted), TASK).split(" imported ranks first on the test set")
    assert choice.startswith("lexrank is chosen") and "where it ranks 2 of 3." in choice
    assert "That is 3.00 above lead, which is significant" in best
    assert "There is no score on the validation split to choose imported by." in best


def test_ratings_are_ranked_within_a_protocol():
    counted = of_quality({"lead": [1] * 8, "new": [1] * 8})
    counted += tallies("lead", {RATED.name: [2] * 8}) + tallies("new", {RATED.name: [3] * 8})
    counted += tallies("topline", {RATED.name: [5] * 8}, protocol="topline")
    results = described(counted, [QUALITY, RATED], ratings={"alpha": {}, "counted": []})
    (label, main), (other_label, other) = rating_findings(results)
    assert label == "Rated fluency" and main.startswith("new ranks first")
    assert "with the references in view" in other_label and other.startswith("topline scores")
    (sheet,) = rating_sheets(results)
    assert [row[0] for row in sheet.rows] == ["new", "lead", "topline"] and sheet.ruled == {2}
