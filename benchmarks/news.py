"""A corpus of any size with the shape of CNN/DailyMail, put together from open papers.

A document is raw text: paragraphs of four consecutive sentences, from random places in one paper,
up to about 700 words. Its reference is about 55 words of sentences that cite that paper.
"""

import json
import random
from collections.abc import Sequence
from pathlib import Path

from sumlab.core.documents import Example

DOCUMENT_WORDS, REFERENCE_WORDS = 650, 40  # the paragraph or sentence that passes this is the last
SENTENCES_A_PARAGRAPH = 4
LONGEST_SENTENCE = 60  # in words; longer ones are tables and formulas
# CNN/DailyMail has 92% of its documents for training, and 4% each for the other two.
SPLITS = ["train"] * 23 + ["validation", "test"]


def write_news(path: Path, papers: Sequence[Example], documents: int) -> None:
    rng = random.Random(1)
    sources = [_paragraphs_and_citances(paper) for paper in papers]
    sources = [source for source in sources if len(source[0]) >= 20 and len(source[1]) >= 2]
    with path.open("w") as file:
        for number in range(documents):
            paragraphs, citances = rng.choice(sources)
            record = {
                "id": f"{number:07}",
                "split": SPLITS[number % len(SPLITS)],
                "text": "\n\n".join(_drawn(paragraphs, DOCUMENT_WORDS, rng)),
                "summary": " ".join(_drawn(citances, REFERENCE_WORDS, rng)),
            }
            print(json.dumps(record), file=file)


def _paragraphs_and_citances(paper: Example) -> tuple[list[str], list[str]]:
    sentences = list(filter(_is_prose, paper.document.sentences))
    starts = range(0, len(sentences), SENTENCES_A_PARAGRAPH)
    paragraphs = [" ".join(sentences[start : start + SENTENCES_A_PARAGRAPH]) for start in starts]
    return paragraphs, [query.text for query in paper.document.queries if _is_prose(query.text)]


def _is_prose(text: str) -> bool:
    return 5 <= len(text.split()) <= LONGEST_SENTENCE


def _drawn(texts: list[str], words: int, rng: random.Random) -> list[str]:
    drawn = []
    for text in rng.sample(texts, len(texts)):
        drawn.append(text)
        words -= text.count(" ") + 1
        if words <= 0:
            break
    return drawn
