"""The metric `pairwise`, and a judge's prompt with a reference in place of the source."""

import pytest

import samples
import sumlab
from sumlab import Document, Example, InputError, Reference
from sumlab.llm.preferences import preference_in

EXAMPLES = [
    Example(Document(f"d{n}", [f"Source {n}."]), references=[Reference(f"Gold {n}.")])
    for n in range(8)
]
SYSTEMS = {
    "lead": [f"Plain {n}." for n in range(8)],
    "mine": [f"{'Good' if n < 6 else 'Bad'} {n}." for n in range(8)],
}


def judged(server, metric="pairwise", gold=EXAMPLES, **params):
    entry = {"metric": metric, "model": "m", "base_url": server.url} | params
    entry = {"against": "lead"} | entry if metric == "pairwise" else entry
    return sumlab.compare(SYSTEMS, gold, metrics=[entry]).set_index(["system", "metric"])


@pytest.mark.parametrize(
    ("text", "preference"),
    [("A", 1), ("b.", 0), ("Summary B", 0), ("A has an error.\n**Winner:** B", 0), ("Winner: tie", 0.5),
     ("[[A]]", 1), ('{"winner": "Summary 2"}', 0), ("B\n\nIt is shorter.", 0), ("Answer: (A).", 1),
     ("A good summary is short.", None), ("Winner: A or B", None), ("Winner: A\nWinner: B", None),
     ("Summary A\nIt is fine.\nSummary B\nSo is this.", None), ("Winner: a close call", None)],
)  # fmt: skip
def test_reading_a_preference(text, preference):
    assert preference_in(text) == preference


def test_a_judge_that_always_prefers_the_first_gives_one_half(server):
    server.answer = lambda _: "Winner: A"
    scores = judged(server).loc["mine"]
    assert scores.loc["win_rate", ["value", "ci_low", "ci_high"]].tolist() == [0.5] * 3
    assert scores.loc["win_rate_flips", "value"] == 1


def test_a_steady_judge_gives_the_share_of_wins_and_is_paid_once(server):
    server.answer = lambda prompt: "A" if "A:\nGood" in prompt or "B:\nBad" in prompt else "B"
    scores = judged(server)
    mine = scores.loc["mine", "win_rate"]
    assert mine.value == 0.75 and mine.ci_low < 0.75 < mine.ci_high and mine.difference == 0.25
    assert scores.loc["mine", "win_rate_flips"].value == 0
    assert scores.loc["lead", "win_rate"].value == 0.5 and len(server.prompts) == 16
    # From the other side, the prompts are the same.
    assert judged(server, against="mine").loc["lead", "win_rate"].value == 0.25
    assert len(server.prompts) == 16


def test_one_order_alone_is_no_preference(server):
    server.answer = lambda prompt: "Hard to say." if "A:\nBad 7" in prompt else "Winner: tie"
    with pytest.warns(UserWarning, match="no preference|could not be scored"):
        assert judged(server).loc["mine", "win_rate"].n == 7


def test_an_unknown_rival_is_refused_before_any_request(server):
    with pytest.raises(InputError, match="`against`: unknown system 'leed'"):
        judged(server, against="leed")
    entry = {"metric": "pairwise", "against": "leed", "model": "m", "base_url": server.url}
    with pytest.raises(InputError, match="against: unknown summarizer 'leed'"):
        samples.study({"summarizers": ["lead"], "scoring": {"metrics": [entry]}})
    assert not server.prompts


@pytest.mark.parametrize(
    ("metric", "prompt", "first"),
    [("judge", "{reference}|{summary}", "Gold 0.|Plain 0."), ("pairwise", "{reference}|{first}|{second}", "Gold 0.|Good 0.|Plain 0.")],
)  # fmt: skip
def test_a_prompt_with_the_reference_needs_no_source(server, metric, prompt, first):
    server.answer = lambda _: "1"
    judged(server, metric, [f"Gold {n}." for n in range(8)], prompt=prompt)
    assert first in server.prompts
