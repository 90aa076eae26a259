"""A budget and a table count words in one way, in any script."""

import random

import pytest

import sumlab
from sumlab import Document
from sumlab.text.language import first_words, is_longer, length

FRAGMENTS = [
    "河水", "上涨", "。", "，", "ダム", "コーヒー", "です", "น้ำท่วม", "เมือง", "ទឹក", "pH=7.25,",
    "GPT-4", "well-known", "river", "café", "강물", "3.5%", "—", " ", " ", " ",
]  # fmt: skip


def sentences(rng):
    for _ in range(rng.randint(1, 5)):
        yield " ".join(("".join(rng.choices(FRAGMENTS, k=rng.randint(1, 12))) + "x").split())


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A well-known café — really.", 5),
        ("大坝决堤了。", 5),
        ("测得:pH=7.25,temp=18.5。", 8),
        ("用GPT-4写", 4),
        ("用 GPT-4 写", 3),
        ("The river 长江 is long.", 6),
        ("ダムが壊れた。", 6),
        ("น้ำ ท่วม", 5),  # a tone mark belongs to its consonant
        ("강물이 불어났다", 2),
    ],
)
def test_by_hand(text, count):
    assert length(text) == count
    assert is_longer(text, count - 1) and not is_longer(text, count)


@pytest.mark.parametrize(
    ("language", "text", "summary"),
    [
        ("zh", "测得数值:pH=7.25,temp=18.5,depth=120.75。", "测得"),
        ("ja", "結果はpH=7.25,temp=18.5,depth=120.75。", "結果"),
        ("th", "ค่าpH=7.25,temp=18.5,depth=120.75", "ค่า"),
    ],
)
def test_a_sentence_that_is_mostly_figures_keeps_to_the_budget(language, text, summary):
    documents = [Document("d", [text])]
    assert sumlab.summarize(documents, "lead", words=2, language=language)[0].text == summary
    assert not sumlab.summarize(documents, "lexrank", words=2, language=language)[0].text


def test_a_text_is_as_long_as_its_sentences_together():
    rng = random.Random(1)
    for _ in range(300):
        lines = list(sentences(rng))
        assert length("\n".join(lines)) == length(" ".join(lines)) == sum(map(length, lines))


def test_the_first_words_are_the_longest_start_that_fits():
    rng = random.Random(2)
    for _ in range(200):
        text, budget = "\n".join(sentences(rng)), rng.randint(1, 20)
        starts = (text[:end] for end in range(len(text) + 1))
        assert first_words(text, budget) == max(s for s in starts if length(s) <= budget)


@pytest.mark.parametrize("method", ["lead", "lexrank", "mmr", "sumbasic", "genetic"])
def test_the_table_never_shows_more_words_than_the_budget(method):
    rng = random.Random(3)
    documents = [Document(str(number), list(sentences(rng))) for number in range(25)]
    for budget in (2, 7, 20):
        for summary in sumlab.summarize(documents, method, words=budget, language="zh"):
            shown = sumlab.rouge(summary, "河水", metrics=["words"], language="zh")
            assert shown["words"] <= budget
