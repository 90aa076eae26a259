"""`support`, `entailment` and `sumlab check`."""

import html
import json
import math
import shutil
from types import SimpleNamespace

import pytest

import reports
import samples
import sumlab
from samples import write
from sumlab import Document, Example
from sumlab.core.tallies import SystemRun
from sumlab.metrics.faithfulness.inference import Answer, Inference
from sumlab.metrics.faithfulness.verdicts import WEIGHTS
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
    phrases, weights = (4 / 5 + 2 / 4 + 2 / 5 + 1 / 4) / 6, WEIGHTS["summary", False]
    log_odds = weights.constant - weights.phrases * math.log(1.01 - phrases)
    assert spliced["score"] == pytest.approx(1 / (1 + math.exp(-log_odds)), abs=1e-6)
    assert sorted(spliced["evidence"]) == [0, 2]
    whole = ((1 + spliced["score"] ** 0.25 + 0) / 3) ** 4
    assert sumlab.check(SOURCE, SUMMARY)["score"] == pytest.approx(whole, abs=1e-6)


def test_what_the_source_lacks_is_marked_with_its_offsets():
    source = "Ann Lee left the U.N. in October. She flew to Somalia with 3 boxes."
    summary = "1. In Oct., Bo Lee left the United Nations and flew his 40 purple Somali boxes."
    (found,) = sumlab.check(source, summary)["sentences"]
    marked = [
        (found["text"][each["start"] : each["end"]], each["kind"]) for each in found["unsupported"]
    ]
    assert marked == [("Bo", "name"), ("40", "number"), ("purple", "word")]
    assert [each["text"] for each in found["unsupported"]] == ["Bo", "40", "purple"]


def test_a_shared_stop_word_is_no_evidence():
    assert sumlab.check("It was wet.", "Zebra song was loud.")["sentences"][0]["evidence"] == []


@pytest.fixture
def model(monkeypatch):
    """It gives every pair its `answer`, and keeps what it was `asked`."""
    fake = SimpleNamespace(answer=Answer(0.5, 0.5, 0), asked=[])
    monkeypatch.setattr(
        Inference, "_ask", lambda _, p: fake.asked.extend(p) or [fake.answer] * len(p)
    )
    return fake


def test_the_model_reads_only_the_evidence_of_a_sentence_that_is_in_doubt(model):
    def spliced(margin):
        model.answer = Answer(0.5, 0.5, margin)
        return sumlab.check(SOURCE, SUMMARY, "entailment")["sentences"][1]

    assert (spliced(6)["verdict"], spliced(-6)["verdict"]) == ("supported", "doubtful")
    assert model.asked == [("Rain fell. Crews came fast.", "Crews came and rain fell.")] * 2


def test_the_model_is_asked_where_only_a_sign_differs(model):
    assert sumlab.check("It rose (p < 0.05).", "it rose ( p < 0.05 ) .", "entailment")["score"] == 1
    assert not model.asked
    assert sumlab.check("It rose (p < 0.05).", "It rose (p > 0.05).", "entailment")["score"] < 0.4
    assert model.asked


@pytest.mark.parametrize(
    ("said", "denied"),
    [("increased", "did not increase"), ("rose", "did not rise"), ("fell", "has never fallen")],
)
def test_a_denial_is_seen_whatever_the_verbs_form(said, denied):
    texts = [f"The yield of the farms {verb} within two years." for verb in (said, denied)]
    for source, summary in (texts, texts[::-1]):
        assert sumlab.check(source, summary)["sentences"][0]["verdict"] == "doubtful"


def test_a_model_that_misses_a_wrong_number_does_not_save_it(model):
    model.answer = Answer(1, 0, 20)
    (found,) = sumlab.check("The bridge fee was $5.", "The bridge fee was £5.", "entailment")[
        "sentences"
    ]
    assert found["score"] <= 0.4 and found["verdict"] == "doubtful"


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
    assert (found["score"], found["unscored"]) == (0.5**4, [])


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
    assert "and a model's reading of the evidence" in html.unescape(page)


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


def relabelled(entailer, folder, labels):
    from transformers import AutoModelForSequenceClassification

    options = {"id2label": dict(enumerate(labels)), "ignore_mismatched_sizes": True}
    network = AutoModelForSequenceClassification.from_pretrained(entailer, **options)
    network.classifier.weight.data *= 100
    network.save_pretrained(shutil.copytree(entailer, folder / "model"))
    return str(folder / "model")


@pytest.mark.parametrize(
    ("labels", "good", "bad", "text"),
    [
        (["neutral", "ENTAILMENT", "contradiction"], "ENTAILMENT", "contradiction", None),
        (["entailment", "not_entailment"], "entailment", "not_entailment", None),
        (["Unsupported", "Supported"], "Supported", "Unsupported", None),
        (["0", "1"], "1", "0", "parser tree[SEP]tree"),  # as MiniCheck's
    ],
)
def test_an_answer_is_by_the_models_own_labels(labels, good, bad, text, entailer, tmp_path):
    from transformers import pipeline

    folder = relabelled(entailer, tmp_path, labels)
    given = [text or {"text": "parser tree", "text_pair": "tree"}]
    (answers,) = pipeline("text-classification", folder, top_k=None)(given)
    chances = {each["label"]: each["score"] for each in answers}
    pairs = [("parser tree", "tree"), ("a long parser tree " * 400, "rule")]
    found = Inference(folder, "float32").answers(pairs)[0]
    assert found.entailment == pytest.approx(chances[good], abs=1e-5)
    assert found.margin == pytest.approx(math.log(chances[good] / chances[bad]), abs=1e-4)
    assert Inference(folder).answers(pairs)[0].entailment == pytest.approx(chances[good], abs=0.02)


def test_a_model_that_checks_nothing_is_refused(entailer, encoder, tmp_path):
    with pytest.raises(sumlab.InputError, match="has no label `entailment`"):
        Inference(relabelled(entailer, tmp_path, ["negative", "positive"])).answers([("a", "b")])
    with pytest.raises(sumlab.InputError, match="was not trained as a classifier"):
        Inference(str(encoder)).answers([("a", "b")])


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
    assert page.locator("#items .new").all_text_contents() == ["Zebras sing"]
    assert "<b>millions</b>" in page.inner_text("#text")
    reports.check_widths(page)
