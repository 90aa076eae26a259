"""How much of a text is summarized for a query is chosen from the training data."""

import random

import pytest

from sumlab import Document, Example, Reference
from sumlab.methods.base import Context, Need
from sumlab.methods.expected_rouge import reach
from sumlab.methods.features.structure import Structure
from sumlab.methods.summarizers.expected_rouge import ExpectedRouge
from sumlab.text.language import language


def stories(count):
    """The answer is every sentence that has `moral`. Those are spread over the story."""
    rng = random.Random(1)
    for number in range(count):
        lines = [" ".join(f"w{rng.randrange(500)}" for _ in range(5)) for _ in range(24)]
        lines[2::6] = answer = [f"moral {line}" for line in lines[2::6]]
        document = Document(str(number), lines, query="What is the lesson?", group=str(number))
        yield Example(document, [], [Reference("\n".join(answer))])


def reach_for(examples, words, **params):
    context = Context("m", 1, words, language("en"))
    features = {e.document.id: Structure().predict(e.document, context) for e in examples}
    context.inputs = {Need("features", "structure"): features}
    return ExpectedRouge(rounds=40, **params).fit(examples, context)["located_words"]


@pytest.fixture(autouse=True)
def short_passage(monkeypatch):
    monkeypatch.setattr(reach, "PASSAGE", 12)


def test_an_answer_that_no_passage_holds_gets_the_whole_text():
    assert reach_for(list(stories(30)), words=24) == reach.WHOLE


def test_a_number_in_the_config_stands_and_few_groups_get_a_passage():
    assert reach_for(list(stories(8)), words=24, located_words=7) == 7
    assert reach_for(list(stories(4)), words=24) == reach.PASSAGE


def test_the_trial_holds_out_whole_groups():
    examples = list(stories(36))
    for example in examples:
        example.document.group = str(int(example.document.id) // 3)
    learning, held_out = ({e.document.group for e in part} for part in reach.trial_split(examples))
    assert (len(learning), len(held_out)) == (8, 4) and not learning & held_out


def test_the_trials_measure_by_hand():
    found = reach.rouge("red fox runs", ["red fox", "blue owl"], 0.5, language("en"))
    assert found == pytest.approx((0.5 * 4 / 5 + 0.5 * 2 / 3) / 2)
