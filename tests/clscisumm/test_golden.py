"""Against what ROUGE-1.5.5 and the official CL-SciSumm scorer gave."""

import json

import pytest

from sumlab.clscisumm.runs import score_run
from sumlab.clscisumm.task_files import STOP_LIST
from sumlab.core.counts import PRF
from sumlab.core.documents import Case
from sumlab.evaluation.rows import values_of
from sumlab.reading.files import read_words
from sumlab.statistics.formulas import precision_recall_f1
from sumlab.text.rouge import Rouge
from sumlab.text.tokens import Tokenizer

RUNS = ["auth_fixed_run2_3", "cmu_run26", "iiitbh_variantU", "pingan_sembert_scibert_all_top2"]


def test_every_rouge_case_matches_in_counts(shared, scisumm):
    cases = [json.loads(line) for line in (shared / "golden/rouge155.jsonl").open(encoding="utf-8")]
    assert len(cases) == 120
    for case in cases:
        flags = case["flags"].split()
        tokenizer = Tokenizer(
            stem="-m" in flags,
            stopwords=read_words(scisumm / STOP_LIST) if "-s" in flags else frozenset(),
            max_words=int(flags[flags.index("-l") + 1]) if "-l" in flags else None,
        )
        metrics = tuple(name.replace("ROUGE-", "rouge") for name in case["counts"])
        rouge = Rouge(tokenizer, "best" if flags[-1] == "B" else "average", metrics)
        (counts,) = rouge.counts([Case(case["id"], case["candidate"], case["references"])])
        for name, ours in zip(case["counts"], counts, strict=True):
            theirs = [case["counts"][name][key] for key in ("hits", "candidate", "reference")]
            assert ours.tolist() == theirs, (case["id"], name)
            if name in case["expected"]:
                printed = [case["expected"][name][key] for key in "PRF"]
                assert precision_recall_f1(ours) == pytest.approx(printed, abs=2e-5)


@pytest.mark.parametrize("run", RUNS)
def test_real_runs_match_the_official_scorer(shared, scisumm, run):
    folder = shared / "golden/runs" / run
    expected = json.loads((folder / "expected.json").read_text())
    gold, stopwords = scisumm / "data/Test-Set-2018-Gold", read_words(scisumm / STOP_LIST)
    counts = list(score_run(folder, gold, "official", stopwords))
    for task, label, measure in (("linking", "task1a", "sentence"), ("facets", "task1b", "facet")):
        own = [count for name, count in counts if name == task]
        ours, theirs = values_of(own), expected["task1"]["overall"]
        for name in PRF:
            micro, macro = (theirs[f"{label}_{name}_{kind}_avg"] for kind in ("micro", "macro"))
            assert ours[f"{measure}_{name}"] == pytest.approx(micro, abs=1e-9)
            assert ours[f"{measure}_by_file_{name}"] == pytest.approx(macro, abs=1e-9)
            if task == "linking":
                rouge = expected["task1a_rouge"]["overall"][f"task1a_rouge_{name}_avg"]
                assert ours[f"rouge_{name}"] == pytest.approx(rouge, abs=1e-5)
        for count in (count for count in own if count.measure == measure):
            f1 = expected["task1"]["per_file"][f"{count.document_id}_{count.item}.csv_{label}_f1"]
            assert values_of([count])[f"{measure}_f1"] == pytest.approx(f1, abs=1e-9)

    summaries = [count for name, count in counts if name == "summarization"]
    assert len(summaries) == (20 * 3 * 2 if "task2" in expected else 0)
    for count in summaries:
        theirs = expected["task2"]["official_last_annotator"]["per_file"]
        label = {"rouge2": "R2", "rougeSU*": "RSU4"}[count.measure]
        for name, ours in zip(PRF, values_of([count]).values(), strict=True):
            key = f"{count.document_id}_{count.reference}_task2_{label}_{name}"
            assert ours == pytest.approx(theirs[key], abs=1e-9), key
