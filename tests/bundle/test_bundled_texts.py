"""A bundle passes on no text of a corpus that may not be passed on, whoever quotes it."""

import hashlib
import json
from base64 import b64decode

import pytest

from sumlab import Document, Example, InputError, Reference
from sumlab.bundle.texts import summary_from, summary_row

SENTENCES = ["The U.S. envoy, John Smith, met Mr. Lee in New York on Monday.", "河水很快退去了。"]
REFERENCE = "Two envoys spoke briefly."
EXAMPLE = Example(Document("d", SENTENCES), [], [Reference(REFERENCE)])
TOKENIZED = "the u.s. envoy , john smith , met mr. lee in new york on monday ."


def bundled(text, sentences=()):
    stored = {"system": "s", "seed": 1, "text": text, "sentences": list(sentences)}
    row = summary_row(stored, EXAMPLE, shareable=False)
    return json.loads(json.dumps(row))


@pytest.mark.parametrize(
    "text",
    [TOKENIZED, "▁en voy ▁jo hn ▁smi th", "河 水 很 快 退 去 了 。", f"Aim: {SENTENCES[0]}", f"So.\n{REFERENCE}"],
)  # fmt: skip
def test_a_written_summary_can_be_read_only_with_the_corpus(text):
    row = bundled(text, [0])
    assert row.keys() == {"system", "seed", "id", "sha256", "encrypted"}
    held, plain = b64decode(row["encrypted"]), text.encode()
    assert not any(plain[k : k + 3] in held for k in range(len(plain) - 2))
    assert summary_from(row, {"d": EXAMPLE}) == text


def test_an_extract_is_held_as_its_sentences_numbers_and_lengths():
    row = bundled(f"{SENTENCES[1]}\nThe U.S.", [1, 0])
    assert row.keys() == {"system", "seed", "id", "sha256", "extract"}
    assert row["extract"] == [[1, 8], [0, 8]]
    assert summary_from(row, {"d": EXAMPLE}) == f"{SENTENCES[1]}\nThe U.S."


def test_the_cipher_stays_the_one_that_stored_bundles_have():
    checksum = hashlib.sha256(b"Hi").hexdigest()
    key = checksum + "".join([*SENTENCES, REFERENCE]).replace(" ", "")
    first, second = hashlib.shake_256(key.encode()).digest(2)
    assert list(b64decode(bundled("Hi")["encrypted"])) == [first ^ ord("H"), second ^ ord("i")]


def test_one_known_summary_does_not_give_away_another():
    first, second = (b64decode(bundled(TOKENIZED + end)["encrypted"]) for end in "ab")
    assert sum(a == b for a, b in zip(first, second, strict=True)) < 5


@pytest.mark.parametrize(
    ("sentences", "reference"), [(SENTENCES[::-1], REFERENCE), (SENTENCES, "Another.")]
)
def test_another_corpus_does_not_give_the_summary(sentences, reference):
    other = Example(Document("d", sentences), [], [Reference(reference)])
    with pytest.raises(InputError, match="does not give the study's summary by s"):
        summary_from(bundled(TOKENIZED), {"d": other})
