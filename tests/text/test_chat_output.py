"""What a chat model puts around a summary is no part of it, on any path."""

import random

import pandas
import pytest

import samples
import sumlab
from sumlab.text.chat_output import cleaned

SUMMARY = "The dam broke in May. Crews came fast."
DRESSED = [
    f"Here is a summary:\n\n{SUMMARY}",
    f"Sure! Here’s a concise, two-sentence summary of the article about the U.S. dam: {SUMMARY}",
    f"Certainly. I'd be happy to help. Below is a summary of the text.\n{SUMMARY}",
    f"Here is a summary of the article. {SUMMARY}",
    f"**Summary (50 words):** {SUMMARY}",
    "## Key points\n\n- The dam broke in **May**.\n- Crews came *fast*.\n\n---\nHope this helps!",
    "1. The dam broke in May.\n2. Crews came `fast`.",
    f"TL;DR: {SUMMARY} Let me know if you need anything else.",
    f"<think>\nThe user wants a summary.\n</think>\n\n{SUMMARY}",
    f"The user wants a summary.</think>Sure! {SUMMARY}",
    f"```text\n{SUMMARY}\n```\n\nWould you like me to make it shorter?",
    f"{SUMMARY}\n\n(Word count: 8)\n\nI hope this helps! If you have questions, feel free to ask.",
]
PLAIN = [
    "Background: Dams break. Results: Ours held.",
    "The article says that the dam broke.",
    "Here is why the dam broke: it was old.",
    "Summary judgment was granted.",
    "Sure Start centres closed. Of course, parents objected.",
    "The loss is 2*3*4, or 2**3 at p<.05* and p<.01**.",
    "`` we won , '' he said of the ` big ' game .",
    "1994. That was the year.",
    "- Police said that the dam broke.",
    "#FindYourPark trended, and # 1 on the list was Zion.",
    'She wrote: "Let me know if you need anything else."',
    "Residents hope this helps the town.",
    "Models that write a <think> tag reason longer.",
    "Call __init__ on snake_case_names.",
    "  Two  spaces \n\n\n stay. ",
]


@pytest.mark.parametrize("text", DRESSED)
def test_only_the_summary_is_left(text):
    left = cleaned(text).text
    assert left.split() == SUMMARY.split() and cleaned(left).text == left


@pytest.mark.parametrize("text", PLAIN)
def test_a_plain_text_is_not_touched(text):
    assert cleaned(text) == (text, ())


def test_reasoning_that_never_ends_leaves_no_summary():
    assert cleaned("<think>The dam broke in May, so").text == ""


def test_items_without_full_stops_stay_sentences():
    with pytest.warns(UserWarning, match="1 of 1 summaries"):
        scores = sumlab.rouge("- the dam broke\n- rain fell hard", "Rain fell hard. The dam broke.")
    assert scores["rougeL"]["f1"] == 1


def test_a_long_text_of_marks_is_no_trap():
    for piece in ("*", "**a ", "` ", "[", "If you ", "Sure, ", "a, "):
        assert len(cleaned("It " + piece * 20_000).text) > 10_000


def test_compare_removes_counts_and_signs():
    references = [
        " ".join(samples.sentences(random.Random(n), 1)) + " The dam broke." for n in range(12)
    ]
    systems = {"plain": [SUMMARY] * 12, "chat": DRESSED}
    with pytest.warns(UserWarning, match="12 of 12 summaries by chat had a chat model's"):
        scores = sumlab.compare(systems, references, metrics=["rouge2", "rougeL", "chrf"])
    plain, chat = (scores[scores.system == name].value.tolist() for name in systems)
    assert plain == chat and all("clean:chat" in each for each in scores.signature)
    raw = sumlab.compare(systems, references, metrics=["rouge2", "rougeL", "chrf"], clean=False)
    assert raw[raw.system == "plain"].value.tolist() == plain
    assert raw[raw.system == "chat"].value.tolist() != plain and "clean" not in raw.signature[0]


def test_a_method_that_writes_is_cleaned_before_it_is_cut():
    class Chatty(sumlab.Summarizer):
        def write(self, document, context):
            return DRESSED[0]

    with pytest.warns(UserWarning, match="had a chat model's"):
        assert (
            sumlab.summarize("Any text.", Chatty(overflow="cut"), words=3).text == "The dam broke"
        )


def test_correlate_scores_the_cleaned_summary():
    texts = [DRESSED[1], f"{SUMMARY} It rained.", "The dam broke."]
    rated = pandas.DataFrame({"id": 1, "system": [*"abc"], "summary": texts, "length": [8, 10, 3]})
    with pytest.warns(UserWarning, match="had a chat model's"):
        found = sumlab.correlate(rated, ["words"])
    assert found.query(
        "level == 'global' and coefficient == 'pearson'"
    ).value.item() == pytest.approx(1)
