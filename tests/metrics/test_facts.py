"""`facts`: the share of a record's key facts that a summary states."""

import pandas
import pytest

import samples
import sumlab
from sumlab import Document, Example, Reference
from sumlab.metrics.faithfulness.inference import Answer, Inference

FACTS = [
    "Carr ran around the world.",
    "Carr carried a tent.",
    "Carr broke a record.",
    "Carr slept in barns.",
]
SUMMARY = "With a tent that he carried, Carr ran around the world."


def share(summary, facts=FACTS, references=(), metric="facts"):
    example = Example(Document("d", []), [], [*map(Reference, references)], fields={"facts": facts})
    return sumlab.rouge(summary, example, metrics=[metric]).get("facts")


def test_a_name_that_all_facts_share_states_none_of_them():
    assert share(SUMMARY) == 0.5
    assert (share("Carr."), share(""), share(" ".join(FACTS))) == (0, 0, 1)


def test_a_fact_that_is_partly_stated_by_hand():
    # `Carr` weighs a half, as both facts have it. The second fact then has 1.5 of 2.5.
    assert share("Carr ran and broke.", ["Carr ran.", "Carr broke a record."]) == pytest.approx(
        (1 + (0.6 - 0.2) / 0.7) / 2
    )


@pytest.mark.parametrize(
    "summary", ["The old dam cost 9 million euros.", "The old dam did not cost 5 million euros."]
)
def test_a_wrong_number_or_a_denial_does_not_state_it(summary):
    assert share(summary, ["The old dam cost 5 million euros."]) <= 0.4


@pytest.mark.parametrize(
    "cell", [str(FACTS), "\n".join(f"- {fact[:-1]}" for fact in FACTS), " ".join(FACTS)]
)
def test_facts_as_a_spreadsheet_holds_them(cell):
    assert share(SUMMARY, cell) == 0.5


@pytest.mark.parametrize("nothing", [None, [], "", float("nan")])
def test_without_facts_each_references_sentences_serve(nothing):
    references = ["Rain fell. Zebras sang.", "Rain fell."]
    assert share("Rain fell.", nothing, references) == (0.5 + 1) / 2


def test_a_table_needs_no_reference_and_a_record_with_neither_is_counted(tmp_path):
    rows = [{"id": 1, "facts": FACTS}, {"id": 2, "facts": None}]
    for gold in (samples.write_jsonl(tmp_path / "g.jsonl", rows), pandas.DataFrame(rows)):
        with pytest.warns(UserWarning, match="1 of 2 summaries by a could not be scored for facts"):
            scores = sumlab.compare({"a": [SUMMARY] * 2}, gold, metrics=["facts"])
        assert scores.loc[0, ["metric", "value", "n"]].tolist() == ["facts", 0.5, 1]
    with pytest.raises(sumlab.InputError, match="column 'facts': expected a text or a list"):
        share(SUMMARY, [1, 2])


def test_the_model_is_asked_only_where_words_leave_a_doubt(monkeypatch):
    asked = []
    monkeypatch.setattr(
        Inference, "_ask", lambda _, p: asked.extend(p) or [Answer(0.2, 0, 0)] * len(p)
    )
    assert share(SUMMARY, metric={"metric": "facts", "model": True}) == pytest.approx(2 * 0.6 / 4)
    assert sorted(asked) == sorted((SUMMARY, fact) for fact in FACTS[:2])


def test_a_name_that_is_spelt_as_a_stop_word_counts():
    assert share("The dam broke in June.", ["The dam broke in May."]) == pytest.approx(
        (2 / 3 - 0.2) / 0.7
    )
    (found,) = sumlab.check("The dam broke in June.", "The dam broke in May.")["sentences"]
    assert [each["text"] for each in found["unsupported"]] == ["May"]
