"""Summaries that are no summaries: a file that holds the references, or the documents."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sumlab.core.documents import Example
from sumlab.text.language import words

# A few short summaries may equal their references by chance.
SUSPICIOUS_SHARE = 0.2


def count_copies(summaries: Mapping[str, str], examples: Sequence[Example]) -> Counter[str]:
    counts = Counter[str]()
    for example in examples:
        text = summaries.get(example.document.id, "")
        if example.references and (summary := words(text)):
            counts["summaries"] += 1
            counts["references"] += any(summary == words(r.text) for r in example.references)
            document = " ".join(example.document.sentences)
            could_be_whole = len(document) < 3 * len(text)  # spares tokenizing most documents
            counts["documents"] += could_be_whole and summary == words(document)
    return counts


def copy_warnings(system: str, counts: Mapping[str, int]) -> Iterator[str]:
    for kind in ("references", "documents"):
        if counts.get(kind, 0) > SUSPICIOUS_SHARE * counts.get("summaries", 0):
            yield (
                f"{counts[kind]} of {counts['summaries']} summaries by {system} equal their "
                f"{kind}. Is that the right file and column?"
            )
