"""Summaries that are no summaries: a file that holds the references, or the documents."""

from collections.abc import Mapping, Sequence

from sumlab.core.documents import Example
from sumlab.core.notices import Notice
from sumlab.text.language import words

# A few short summaries may equal their references by chance.
HARMLESS_SHARE = 0.2


def copy_notices(
    system: str, summaries: Mapping[str, str], examples: Sequence[Example]
) -> list[Notice]:
    total, copies = 0, {"references": 0, "documents": 0}
    for example in examples:
        text = summaries.get(example.document.id, "")
        if example.references and (summary := words(text)):
            total += 1
            copies["references"] += any(summary == words(r.text) for r in example.references)
            document = " ".join(example.document.sentences)
            could_be_whole = len(document) < 3 * len(text)  # spares tokenizing most documents
            copies["documents"] += could_be_whole and summary == words(document)
    advice = "so check that this is the right file and column"
    return [
        Notice(f"equal their {what}, {advice}", system, count, total, HARMLESS_SHARE)
        for what, count in copies.items()
    ]
