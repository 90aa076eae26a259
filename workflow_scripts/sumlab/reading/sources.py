"""Documents that share a text, and documents that are made of several."""

from collections.abc import Sequence
from functools import lru_cache

from sumlab.core.documents import Document
from sumlab.core.hashing import digest
from sumlab.reading.contents import check_length
from sumlab.text.language import words
from sumlab.text.sentence_marks import with_line_breaks


@lru_cache(4)
def text_key(sentences: tuple[str, ...]) -> str:
    """The same for two texts with the same words, however they were cut into sentences."""
    return digest(words(with_line_breaks(" ".join(sentences))))


def join_sources(name: str, parts: Sequence[Document]) -> Document:
    """One document, with each of these as a source."""
    sentences = [sentence for part in parts for sentence in part.sentences]
    check_length(f"{name}, all sources together", sum(map(len, sentences)), len(sentences))
    return Document(
        name,
        sentences,
        sections=[section for part in parts for section in part.sections],
        kinds=[kind for part in parts for kind in part.kinds],
        sources=[number for number, part in enumerate(parts) for _ in part.sentences],
    )
