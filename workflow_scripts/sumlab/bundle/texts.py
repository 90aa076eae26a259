"""Summaries and references as a bundle's rows. Text that may not be passed on is left out, and is
found again in the corpus that the reader supplies."""

from collections.abc import Iterator, Mapping, Sequence

from sumlab.bundle.archive import sha256
from sumlab.core.counts import Row
from sumlab.core.documents import Document, Example, Reference
from sumlab.core.errors import InputError

Supplied = Mapping[str, Example]  # by id
# A summary quotes its corpus where it has this many of its characters in a row.
SHORTEST_QUOTE = 20


def reference_rows(examples: Sequence[Example], shareable: bool) -> Iterator[Row]:
    for example in examples:
        for reference in example.references:
            text = {"text": reference.text} if shareable else {"sha256": sha256(reference.text)}
            yield {"id": example.document.id, "kind": reference.kind} | text


def summary_row(stored: Row, example: Example, shareable: bool) -> Row:
    """Of a summary that is no extract, the system's own words are always kept."""
    document, text = example.document, stored["text"]
    row = {"system": stored["system"], "seed": stored["seed"], "id": document.id}
    if shareable:
        return row | {"text": text}
    lengths = map(len, text.split("\n"))
    extract = list(zip(stored["sentences"], lengths, strict=False))
    if _extracted(document, extract) == text:
        return row | {"extract": extract, "sha256": sha256(text)}
    return row | {"pieces": list(_without_quotes(text, _quotable(example))), "sha256": sha256(text)}


def examples_from(references: Sequence[Row], supplied: Supplied) -> list[Example]:
    found: dict[str, Example] = {}
    for row in references:
        text = row.get("text")
        if text is None:
            text = _matching(row, [r.text for r in _example(row, supplied).references], "reference")
        example = found.setdefault(row["id"], Example(Document(row["id"], [])))
        example.references.append(Reference(text, row["kind"]))
    return list(found.values())


def summary_from(row: Row, supplied: Supplied) -> str:
    if "text" in row:
        return row["text"]
    example = _example(row, supplied)
    if "extract" in row:
        text = _extracted(example.document, row["extract"])
    else:
        source = _quotable(example)
        text = "".join(p if isinstance(p, str) else source[p[0] : p[1]] for p in row["pieces"])
    return _matching(row, [text], f"summary by {row['system']}")


def _extracted(document: Document, extract: Sequence[Sequence[int]]) -> str:
    """Each piece is a sentence's position and the number of its characters that were kept."""
    sentences = dict(enumerate(document.sentences))
    return "\n".join(sentences.get(position, "")[:length] for position, length in extract)


def _quotable(example: Example) -> str:
    """All that a corpus holds of one document, on one line."""
    document = example.document
    queries = sorted(query.text for query in document.queries)
    references = sorted(reference.text for reference in example.references)
    return " ".join(" ".join([document.title, *document.sentences, *queries, *references]).split())


def _without_quotes(text: str, source: str) -> Iterator[str | tuple[int, int]]:
    """The text in pieces: its own characters, and where in `source` each quote starts and ends."""
    own_from = position = 0
    while position + SHORTEST_QUOTE <= len(text):
        start = source.find(text[position : position + SHORTEST_QUOTE])
        if start < 0:
            position += 1
            continue
        size = SHORTEST_QUOTE
        while position + size < len(text):
            longer = source.find(text[position : position + size + 1], start)
            if longer < 0:
                break
            start, size = longer, size + 1
        yield from filter(None, [text[own_from:position], (start, start + size)])
        own_from = position = position + size
    if text[own_from:]:
        yield text[own_from:]


def _example(row: Row, supplied: Supplied) -> Example:
    if row["id"] not in supplied:
        raise InputError(f"the corpus that you supplied has no document '{row['id']}'")
    return supplied[row["id"]]


def _matching(row: Row, texts: Sequence[str], what: str) -> str:
    for text in texts:
        if sha256(text) == row["sha256"]:
            return text
    raise InputError(
        f"document '{row['id']}' of the corpus that you supplied does not give the study's {what}"
    )
