"""`support`, `entailment` and `sumlab check`."""

import json

import pytest

import reports
import samples
import sumlab
from samples import write
from sumlab import Document, Example
from sumlab.core.tallies import SystemRun
from sumlab.metrics.entailment import Entailment
from sumlab.report.link_page import check_page
from sumlab.tables.corpus import CorpusTables, write_corpus

SOURCE = "Rain fell. The dam broke in May. Crews came fast. Repairs cost <b>millions</b>."
SUMMARY = "The dam broke in May. Crews came and rain fell. Zebras sing."


def test_support_by_hand():
    copied, spliced, invented = sumlab.check(SOURCE, SUMMARY)["sentences"]
    assert (copied["score"], copied["evidence"], invented["score"], invented["evidence"]) == (
        1,
        [1],
        0,
        [],
    )
    # Of its words, bigrams and trigrams, the source has 4/5, 2/4 and 0, and its best sentence 2/5, 1/4 and 0.
    phrases = (4 / 5 + 2 / 4 + 2 / 5 + 1 / 4) / 6
    assert spliced["score"] == pytest.approx(0.7 * (4 / 5 + 1) / 2 + 0.3 * phrases**3)
    assert spliced["evidence"] == [0, 2]


def test_the_model_reads_only_the_evidence_of_a_sentence_that_is_in_doubt(entailer, monkeypatch):
    asked = []
    monkeypatch.setattr(Entailment, "_of_the_model", lambda _, pairs: asked.extend(pairs) or [0.2])
    found = sumlab.check(SOURCE, SUMMARY, {"metric": "entailment", "model": str(entailer)})
    assert asked == [("Rain fell. Crews came fast.", "Crews came and rain fell.")]
    support = sumlab.check(SOURCE, SUMMARY)["sentences"][1]["score"]
    assert found["score"] == pytest.approx((1 + (support + 0.2) / 2 + 0) / 3)


def test_the_model_is_asked_where_only_a_sign_differs(entailer, monkeypatch):
    monkeypatch.setattr(Entailment, "_of_the_model", lambda _, pairs: [0.0] * len(pairs))
    entry = {"metric": "entailment", "model": str(entailer)}
    support = sumlab.check("It rose (p < 0.05).", "It rose (p > 0.05).")["score"]
    assert sumlab.check("It rose (p < 0.05).", "It rose (p > 0.05).", entry)["score"] == support / 2
    assert sumlab.check("It rose (p < 0.05).", "it rose ( p < 0.05 ) .", entry)["score"] == 1


def test_a_model_that_misses_a_wrong_number_does_not_save_it(entailer, monkeypatch):
    monkeypatch.setattr(Entailment, "_of_the_model", lambda _, pairs: [1.0] * len(pairs))
    entry = {"metric": "entailment", "model": str(entailer)}
    assert sumlab.check("The fee was $5.", "The fee was £5.", entry)["score"] < 0.4


@pytest.mark.parametrize(
    "framed",
    [
        "Here is a summary:\n\n{}",
        "Sure! Here's a concise summary of the article about sales, in 50 words:\n{}",
        "**Summary**\n\n- {}\n\nLet me know if you need more details.",
        "## Key points\n\n1. {}\n\nI hope this helps!",
        "TL;DR: {}",
        "Here is a summary: {}",
    ],
)
def test_a_line_that_claims_nothing_is_not_scored(framed, tmp_path):
    summary = framed.format("Sales fell.")
    assert sumlab.check("Sales fell.", summary)["score"] == 1
    evaluator = samples.evaluator("support")
    source = SystemRun("summarization", "test", "document", "s")
    (tally,) = evaluator.count(source, {"d": summary}, [Example(Document("d", ["Sales fell."]))])
    assert tally.counts[0, 0] == 1


@pytest.mark.parametrize(
    "line", ["Zebras took over the firm:", "The methods did not help.", "# Zebras sing"]
)
def test_a_claim_is_scored_whatever_its_form(line):
    found = sumlab.check("Sales fell.", f"{line}\n\nSales fell.")
    assert (found["score"], found["unscored"]) == (0.5, [])


def test_a_summary_that_is_all_frame_is_refused():
    with pytest.raises(sumlab.InputError, match="claims nothing"):
        sumlab.check("Sales fell.", "Here is a summary:")


PAPER = """# Dams

## Spring floods

The dam broke.

## Results

| Site | Rain (mm) | Accuracy |
|-|-|-|
| Tarn | 12 | 83.8 |
| Skye | 30 | 84.8 |
"""


def test_headings_and_rows_are_evidence_and_sentences_keep_their_numbers(tmp_path, sumlab_command):
    paper = write(tmp_path / "p.md", PAPER)
    summary = "Spring floods\n\nResults\n\nThe dam broke.\n\nTarn | 12 | 83.8"
    found = json.loads(sumlab_command("check", paper, "-", "--json", stdin=summary)[1])
    assert [(each["score"], each["evidence"], each["asides"]) for each in found["sentences"]] == [
        (1, [], [{"kind": "heading", "text": "Spring floods"}]),
        (1, [], [{"kind": "heading", "text": "Results"}]),
        (1, [1], []),
        (1, [], [{"kind": "row", "text": "Tarn | 12 | 83.8"}]),
    ]
    out = sumlab_command("check", paper, "-", "--html", tmp_path / "p.html", stdin="Tarn had 99.")[
        1
    ]
    for shown in (out, (tmp_path / "p.html").read_text("utf-8")):
        assert "Tarn | 12 | 83.8" in shown and "does not bear out: 99" in shown


@pytest.mark.parametrize(
    ("claim", "wrong"),
    [
        ("Tarn had an accuracy of 83.8%.", []),
        ("The best accuracy was 84.8.", []),
        ("Tarn had 12 mm of rain.", []),
        ("Tarn had 12 inches of rain.", ["12 inches"]),
        ("Tarn had an accuracy of 84.8.", ["84.8"]),
    ],
)
def test_a_figure_in_a_table_counts_for_its_own_row_and_unit(claim, wrong, tmp_path):
    (example,) = sumlab.read_corpus(write(tmp_path / "p.md", PAPER))
    assert sumlab.check(example.document, claim)["sentences"][0]["wrong_numbers"] == wrong


def test_a_study_keeps_the_asides(tmp_path):
    corpus = samples.read("own", write(tmp_path / "papers/p.md", PAPER).parent)
    write_corpus(corpus, tmp_path / "tables")
    (stored,) = CorpusTables(tmp_path / "tables/documents.parquet").documents(["p"])
    assert stored.asides[-1] == ("row", "Skye | 30 | 84.8")
    assert stored.asides == corpus.examples[0].document.asides


def test_the_page_says_what_entailment_is():
    source = Document("d", ["Sales fell."])
    page = check_page(source, sumlab.check(source, "Sales fell."), "entailment", "en")
    assert "the mean of how much of its wording the source has, and of a model" in page


def test_a_copy_rests_on_its_original_and_a_list_number_is_no_claim():
    source = ["They denied that the dam broke.", "The dam broke."]
    (found,) = sumlab.check(source, "1. The dam broke.")["sentences"]
    assert (found["score"], found["evidence"]) == (1, [1])


@pytest.mark.parametrize("breaks", ["lines", "none"])
def test_the_breaks_for_rouge_l_leave_an_extract_supported(breaks):
    evaluator = samples.evaluator("support", sentence_breaks=breaks)
    example = Example(Document("d", ["we fixed the dam", "it rained", "costs rose fast"]))
    source = SystemRun("summarization", "test", "document", "s")
    (tally,) = evaluator.count(source, {"d": "we fixed the dam\ncosts rose fast"}, [example])
    assert tally.counts[0, 0] == 1


def test_the_chance_is_that_of_the_models_own_label(entailer, encoder):
    from transformers import pipeline

    answers = pipeline("text-classification", str(entailer), top_k=None)(
        {"text": "parser tree", "text_pair": "tree"}
    )
    (expected,) = (each["score"] for each in answers if each["label"] == "ENTAILMENT")
    found = Entailment(model=str(entailer)).chances(
        [("parser tree", "tree"), ("a longer parser tree", "rule")]
    )
    assert found[0] == pytest.approx(expected, abs=1e-6)
    with pytest.raises(sumlab.InputError, match="has no label `entailment`"):
        Entailment(model=str(encoder)).chances([("a", "b")])


def test_compare_needs_no_references_for_support(tmp_path):
    gold = write(tmp_path / "c.csv", f"id,text\n1,{SOURCE}\n")
    frame = sumlab.compare([write(tmp_path / "s.txt", SUMMARY)], gold, metrics=["support"])
    assert frame.query("metric == 'support'")["value"].item() == pytest.approx(
        sumlab.check(SOURCE, SUMMARY)["score"]
    )


def test_the_command_and_its_page(browser, tmp_path, sumlab_command):
    source = write(tmp_path / "s.txt", SOURCE)
    out = sumlab_command(
        "check", source, "-", "--json", "--html", tmp_path / "p.html", stdin=SUMMARY
    )[1]
    assert json.loads(out) == sumlab.check(SOURCE, SUMMARY)
    assert sumlab_command("check", source, "-", stdin="...")[0] == 2
    page = reports.open_page(browser, tmp_path / "p.html")
    assert "least supported sentence is number 3" in page.inner_text("#verdict")
    page.locator("#item-2 button").press("Enter")
    assert page.locator("#text .picked").all_text_contents() == ["Rain fell.", "Crews came fast."]
    assert "<b>millions</b>" in page.inner_text("#text")
    reports.check_widths(page)
