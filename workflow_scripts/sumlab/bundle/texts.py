"""Summaries and references as a bundle's rows. Text that may not be passed on is left out, and is
found again in the corpus that the reader supplies."""

import hashlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence

from sumlab.bundle.archive import sha256
from sumlab.core.counts import Row
from sumlab.core.documents import Document, Example, Reference
from sumlab.core.errors import InputError

Supplied = Mapping[str, Example]  # by id


def reference_rows(examples: Sequence[Example], shareable: bool) -> Iterator[Row]:
    for example in examples:
        for reference in example.references:
            text = {"text": reference.text} if shareable else {"sha256": sha256(reference.text)}
            yield {"id": example.document.id, "kind": reference.kind} | text


def summary_row(stored: Row, example: Example, shareable: bool) -> Row:
    """Any summary may quote its corpus, in any spelling, so one that is no extract is encrypted."""
    document, text = example.document, stored["text"]
    row = {"system": stored["system"], "seed": stored["seed"], "id": document.id}
    if shareable:
        return row | {"text": text}
    row["sha256"] = sha256(text)
    lengths = map(len, text.split("\n"))
    extract = list(zip(stored["sentences"], lengths, strict=False))
    if _extracted(document, extract) == text:
        return row | {"extract": extract}
    return row | {"encrypted": b64encode(_crypt(text.encode(), example, row["sha256"])).decode()}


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
        text = _crypt(b64decode(row["encrypted"]), example, row["sha256"]).decode(errors="replace")
    return _matching(row, [text], f"summary by {row['system']}")


def _extracted(document: Document, extract: Sequence[Sequence[int]]) -> str:
    """Each piece is a sentence's position and the number of its characters that were kept."""
    sentences = dict(enumerate(document.sentences))
    return "\n".join(sentences.get(position, "")[:length] for position, length in extract)


def _crypt(data: bytes, example: Example, nonce: str) -> bytes:
    """Encrypts, and decrypts. The key is the document with its references, and SHAKE-256 makes a
    stream of it. The nonce keeps two summaries of one document from sharing a stream."""
    references = sorted(reference.text for reference in example.references)
    # Without white space, the key does not depend on where sentences were split.
    key = "".join("".join([*example.document.sentences, *references]).split())
    stream = hashlib.shake_256((nonce + key).encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, stream, strict=True))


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
