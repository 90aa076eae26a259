"""Sentence boundaries against those that GUM's annotators set (Zeldes 2017)."""

import json
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path

Paragraphs = Sequence[Sequence[str]]  # each a list of sentences


def gum_paragraphs(folder: Path) -> Paragraphs:
    """The texts have one sentence a line, and a blank line between paragraphs."""
    lines = [
        line for path in sorted(folder.glob("*.jsonl")) for line in path.read_bytes().splitlines()
    ]
    return [text.split("\n") for line in lines for text in json.loads(line)["text"].split("\n\n")]


def boundary_f1(paragraphs: Paragraphs, split: Callable[[str], list[str]]) -> float:
    """Over the boundaries inside paragraphs; a paragraph's own end is no achievement."""
    hits = total = 0
    for sentences in paragraphs:
        theirs, ours = _boundaries(sentences), _boundaries(split(" ".join(sentences)))
        hits, total = hits + len(ours & theirs), total + len(ours) + len(theirs)
    return 2 * hits / max(total, 1)


def _boundaries(sentences: Sequence[str]) -> set[int]:
    return set(accumulate(len("".join(sentence.split())) for sentence in sentences[:-1]))
