"""Metrics and methods that a notebook defines, and the texts that it gives them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr

import sumlab
from sumlab import Document, Example, InputError, Link, Measure, MetricDeclaration, Query, Reference
from sumlab.metrics.support import Support

TEXTS = ["The dam broke. Crews came fast.", "Sales fell. The mill closed."]
PAPER = Document("p", ["We parse.", "We tag."], queries=[Query("q", "They tag.")])


class Letters(sumlab.Metric):
    letter: str = "a"

    def declare(self):
        measure = Measure(f"letter_{self.letter}", f"<{self.letter}>", lower_is_better=True)
        return MetricDeclaration(measures=[measure])

    def count(self, cases, scoring):
        return [{f"letter_{self.letter}": case.summary.count(self.letter)} for case in cases]


class Last(sumlab.Summarizer):
    def predict(self, document, context):
        return np.arange(len(document.sentences))


class Learner(sumlab.Summarizer):
    """Takes the sentence at the place where the training references stand."""

    def fit(self, examples, context):
        return {"places": [e.document.sentences.index(e.summaries()[0]) for e in examples]}

    def predict(self, document, context):
        return [context.model["places"].count(k) for k in range(len(document.sentences))]


class Shout(sumlab.Summarizer):
    def write(self, document, context):
        return " ".join(document.sentences).upper()


class Habit(sumlab.Linker):
    def fit(self, examples, context):
        return {"usual": examples[0].links[0].sentences[0]}

    def predict(self, document, context):
        return [np.arange(len(document.sentences)) == context.model["usual"]]


def test_a_metric_is_a_class_or_several_instances():
    assert sumlab.rouge("A banana.", "Fruit.", metrics=Letters) == {"letter_a": 3}
    systems = {"many": ["A banana."] * 8, "few": ["An ant."] * 8}
    scores = sumlab.compare(
        systems, ["A banana boat."] * 8, metrics=[Letters, "rouge1", Letters(letter="n")]
    )
    values = scores.set_index(["system", "metric"]).value
    assert (values["many", "letter_a"], values["many", "letter_n"]) == (3, 2)
    # The first metric ranks the table, and there less is better.
    lines = str(sumlab.table(scores)).splitlines()
    assert lines[0].split() == ["System", "<a>", "R-1", "<n>", "Words"]
    assert lines[2].split()[:2] == ["few", "1.000↓"]
    assert scores.groupby("metric").signature.first()[["letter_a", "letter_n"]].is_unique
    with pytest.raises(InputError, match="both have a measure 'letter_a'"):
        sumlab.compare(systems, ["Fruit."] * 8, metrics=[Letters, Letters()])


def test_a_metric_is_set_against_ratings():
    summaries, quality = ["an", "a nana", "ann ann", "banana nan"], [4, 3, 1, 2]
    rated = pd.DataFrame({"id": 1, "system": [*"wxyz"], "summary": summaries, "quality": quality})
    rated["reference"] = "Fruit."
    found = sumlab.correlate(rated, [Letters, Letters(letter="n")], resamples=np.int64(10))
    values = found.query("level == 'global' and coefficient == 'pearson'").set_index("metric").value
    for letter in "an":
        truth = pearsonr([-text.count(letter) for text in summaries], quality)[0]
        assert values[f"letter_{letter}"] == pytest.approx(truth)
    for wrong in ({"resamples": 0}, {"criteria": 5}, {"columns": "id"}, {"judgments": [1]}):
        with pytest.raises(InputError, match=f"{next(iter(wrong))}: expected"):
            sumlab.correlate(**{"judgments": rated} | wrong)


@pytest.mark.parametrize(
    ("functions", "message"),
    [
        ({"count": Letters.count}, "needs a `declare`"),
        ({"declare": Letters.declare}, "needs a `count`"),
        ({"count": Letters.count, "declare": lambda _: ["x"]}, "to give a MetricDeclaration"),
        (
            {"count": Letters.count, "declare": lambda _: MetricDeclaration(measures=["x"])},
            "a list of Measure",
        ),
    ],
)
def test_half_a_metric_is_told_what_it_lacks(functions, message):
    half = type("Half", (sumlab.Metric,), {"__module__": __name__, **functions})
    with pytest.raises(InputError, match=message):
        sumlab.rouge("a", "b", metrics=[half])


def test_documents_come_in_any_container():
    sentences = [text.replace(". ", ".\n").split("\n") for text in TEXTS]
    for documents in (
        iter(TEXTS),
        np.array(TEXTS),
        pd.Series(TEXTS, index=[7, 3]),
        {"b": TEXTS[0], "a": TEXTS[1]},
        pd.Series(map(np.array, sentences)),
        [Document(7, sentences[0]), Example(Document(3, tuple(sentences[1])))],
    ):
        found = sumlab.summarize(documents, Last, sentences=1)
        assert [each.text for each in found] == ["Crews came fast.", "The mill closed."]
    assert sumlab.summarize([], Last) == []


def test_an_instance_keeps_its_settings_and_a_written_text_is_cut_into_sentences():
    long = Document("d", [f"Sentence number {number} ends." for number in range(60)])
    for method, options, count in (
        (Last, {}, 25),
        (Last(words=200), {}, 50),
        (Last(words=200), {"sentences": 3}, 3),
        (Last(sentences=30), {}, 30),
        (Last(), {"words": np.int64(8)}, 2),
    ):
        assert len(sumlab.summarize(long, method, **options).sentences) == count
    assert sumlab.summarize(TEXTS[1], Shout()).text == "SALES FELL.\nTHE MILL CLOSED."


def test_a_method_learns_from_examples_but_not_from_its_documents():
    train = [Example(Document("t", ["Rain fell.", "We left."]), [], [Reference("We left.")])]
    for method, given in ((Learner, train), (Learner(), iter(train)), (Learner, pd.Series(train))):
        assert sumlab.summarize(TEXTS[0], method, train=given, sentences=1).sentences == (1,)
    with pytest.raises(InputError, match="also under `train`"):
        sumlab.summarize("Rain fell. We left.", Learner, train=train)
    with pytest.raises(InputError, match="`train` takes examples"):
        sumlab.summarize(TEXTS, Learner)
    with pytest.raises(InputError, match="learns nothing"):
        sumlab.summarize(TEXTS, Last, train=train)
    other = Document("o", ["One.", "Two."], queries=[Query("q", "First.")])
    linked = sumlab.link(Example(PAPER), Habit(span=1), train=[Example(other, [Link("q", (0,))])])
    assert linked[0].sentences == (0,) and sumlab.link(PAPER, span=1)[0].sentences == (1,)


def test_each_summary_is_checked_against_its_own_source():
    claims = ["Crews came fast.", "Sales fell."]
    sources, by_id = {"b": TEXTS[1], "a": TEXTS[0]}, dict(zip("ab", claims, strict=True))
    for given in (
        (TEXTS, claims),
        (iter(TEXTS), np.array(claims)),
        (sources, by_id),
        (pd.Series(sources), pd.Series(by_id), Support),
        (TEXTS, [sumlab.Summary(text, ()) for text in claims], Support()),
    ):
        found = sumlab.check(*given)
        assert [(e["score"], e["sentences"][0]["evidence"]) for e in found] == [(1, [1]), (1, [0])]
    assert sumlab.check(np.array(["It rained.", claims[1]]), claims[1])["score"] == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sumlab.summarize(Path("a.pdf")), "documents: expected texts"),
        (lambda: sumlab.summarize(pd.DataFrame({"text": TEXTS})), "documents: expected texts"),
        (lambda: sumlab.summarize([TEXTS[0], np.nan]), "document '2': expected a text"),
        (lambda: sumlab.summarize([TEXTS[0], " "]), "document '2' has no sentence"),
        (lambda: sumlab.summarize(Document("d", TEXTS[0])), "expected a list of sentences"),
        (lambda: sumlab.summarize([PAPER, PAPER]), "the same id"),
        (lambda: sumlab.summarize(TEXTS, Habit), "expected a name, a Python file, or a Summarizer"),
        (lambda: sumlab.summarize(TEXTS, Last, decay=1), "unknown key 'decay'"),
        (lambda: sumlab.summarize(TEXTS, sumlab.Summarizer), "needs `predict` or `write`"),
        (lambda: sumlab.summarize(TEXTS, words=2.5), "words: expected a whole number"),
        (lambda: sumlab.summarize(TEXTS, query=["a", "b"]), "query: expected one text"),
        (lambda: sumlab.summarize(TEXTS, model=Last()), "model: expected 'pretrained'"),
        (lambda: sumlab.summarize(TEXTS, Learner, train=TEXTS), "expected a list of Examples"),
        (lambda: sumlab.link(TEXTS[0]), "expected a Document with its queries"),
        (lambda: sumlab.link(Document("d", TEXTS, queries=["Why?"])), "a list of Query"),
        (lambda: sumlab.check(TEXTS, TEXTS[:1]), "1 summaries, but 2 sources"),
        (lambda: sumlab.check(TEXTS, [TEXTS[0], None]), "summary: expected a text"),
        (lambda: sumlab.check(Path("a.pdf"), TEXTS[0]), "expected a text, a list of sentences"),
        (lambda: sumlab.check(pd.Series(TEXTS), pd.Series(TEXTS)[::-1]), "different indexes"),
        (lambda: sumlab.check({"a": TEXTS[0]}, TEXTS[:1]), "by id, or both as lists"),
        (lambda: sumlab.check({"a": TEXTS[0]}, {"b": TEXTS[0]}), "'b' has a summary, but no"),
        (lambda: sumlab.check(*TEXTS, Letters), "gives no evidence"),
        (lambda: sumlab.read_corpus(TEXTS), "expected the path of a corpus, or a data frame"),
    ],
)
def test_a_wrong_type_is_told_what_was_expected(call, message):
    with pytest.raises(InputError, match=message):
        call()
