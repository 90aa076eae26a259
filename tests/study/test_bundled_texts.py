"""A bundle passes on no text of a corpus that may not be passed on, whoever quotes it."""

import json
import random

import pytest

from sumlab import Document, Example, InputError, Reference
from sumlab.bundle.texts import SHORTEST_QUOTE, summary_from, summary_row

SENTENCES = ["The old dam broke late on Monday night.", "Crews reached the valley within an hour."]
REFERENCE = "A dam failed, and help came quickly."
EXAMPLE = Example(Document("d", SENTENCES), [], [Reference(REFERENCE)])


def bundled(text, sentences=()):
    stored = {"system": "s", "seed": 1, "text": text, "sentences": list(sentences)}
    return json.loads(json.dumps(summary_row(stored, EXAMPLE, shareable=False)))


def test_a_written_summary_keeps_only_its_own_words():
    row = bundled(f"In short: {SENTENCES[1]}\n{REFERENCE} Good.")
    assert [piece for piece in row["pieces"] if isinstance(piece, str)] == [
        "In short:",
        "\n",
        " Good.",
    ]


def test_an_extract_under_a_heading_is_bundled_too():
    text = f"Aim: {SENTENCES[0]}"
    row = bundled(text, [0])
    assert "dam" not in str(row) and summary_from(row, {"d": EXAMPLE}) == text


@pytest.mark.parametrize("seed", range(5))
def test_any_summary_comes_back_whole_and_quotes_nothing(seed):
    rng, source = random.Random(seed), " ".join([*SENTENCES, REFERENCE])
    for _ in range(40):
        starts = rng.choices(range(len(source)), k=rng.randint(0, 4))
        text = rng.choice([" ", "\n", " é "]).join(
            source[k : k + rng.randint(1, 60)] for k in starts
        )
        row = bundled(text)
        assert summary_from(row, {"d": EXAMPLE}) == text
        for piece in (each for each in row.get("pieces", []) if isinstance(each, str)):
            windows = (piece[k : k + SHORTEST_QUOTE] for k in range(len(piece)))
            assert not any(len(each) == SHORTEST_QUOTE and each in source for each in windows)


def test_another_corpus_does_not_give_the_summary():
    other = Example(Document("d", SENTENCES[::-1]), [], [Reference(REFERENCE)])
    with pytest.raises(InputError, match="does not give the study's summary by s"):
        summary_from(bundled(f"So: {SENTENCES[0]}"), {"d": other})
