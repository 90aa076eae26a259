"""What a sentence's place and wording say of its role in a paper."""

import re
import string
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from sumlab.core.documents import Array, Document
from sumlab.core.rounding import product
from sumlab.text.citation_marks import has_marker
from sumlab.text.cues import cue_columns
from sumlab.text.language import Language
from sumlab.text.vector_space import Bags

SECTIONS = {
    "introduction": r"introduc|motivation|overview",
    "related": r"related|previous|prior|background",
    "method": r"model|method|approach|algorithm|system|feature|training",
    "results": r"result|experiment|evaluat|discussion|analysis",
    "conclusion": r"conclu|summary|future",
    "thanks": r"acknowledg|appendix|references",
}


def structure(document: Document) -> dict[str, Array]:
    """One value a sentence in each column."""
    texts = [sentence.lower() for sentence in document.sentences]
    count, kinds = len(texts), np.array(document.kinds)
    positions = np.arange(count)
    starts = np.array([True, *(ours != next_one for ours, next_one in pairwise(document.sections))])
    section = np.cumsum(starts) - 1
    within = positions - positions[starts][section]
    section_length = np.bincount(section)[section]
    columns = {
        "log_position": np.log1p(positions),
        "relative_position": positions / count,
        "section_number": section / (section[-1] + 1),
        "place_in_section": np.log1p(within),
        "relative_place_in_section": within / section_length,
        "to_section_end": np.log(section_length - within),
        "title": kinds == "title",
        "abstract": kinds == "abstract",
        "length": np.log1p([len(text.split()) for text in texts]),
        "letters": _shares(texts, string.ascii_letters, str.isalpha),
        "digits": _shares(texts, string.digits, str.isdigit),
        "cites": np.array(list(map(has_marker, document.sentences))),
    }
    titles = [
        title.lower() for title, opens in zip(document.sections, starts, strict=True) if opens
    ]
    for name, pattern in SECTIONS.items():
        columns[f"in_{name}"] = _matches(pattern, titles)[section]
    columns |= {f"cue_{name}": column for name, column in cue_columns(texts).items()}
    return {name: column.astype(np.float32) for name, column in columns.items()}


def _shares(texts: list[str], in_ascii: str, is_counted: Callable[[str], bool]) -> Array:
    """Of each text's characters. Those in ASCII are counted faster, by deleting them."""
    deleted = in_ascii.encode()
    counts = [
        len(text) - len(text.encode().translate(None, deleted))
        if text.isascii()
        else sum(map(is_counted, text))
        for text in texts
    ]
    return np.array(counts) / np.maximum(list(map(len, texts)), 1)


def _matches(pattern: str, texts: list[str]) -> Array:
    return np.array(list(map(bool, map(re.compile(pattern).search, texts))))


def centrality(document: Document, language: Language) -> dict[str, Array]:
    """Each sentence's tf-idf cosine to the other sentences of the paper and of its key parts."""
    vectors = Bags.of_sentences([document.title, *document.sentences], language).dense_tfidf()
    title, vectors = vectors[0], vectors[1:]
    cosines = product(vectors, vectors.T)
    np.fill_diagonal(cosines, 0)
    concluding = _matches(SECTIONS["conclusion"], [title.lower() for title in document.sections])
    columns = {
        "like_title": product(vectors, title),
        "like_paper": cosines.mean(axis=1) / max(cosines.mean(), 1e-9),
        "like_any": cosines.max(axis=1),
        "like_earlier": np.tril(cosines).max(axis=1),
    }
    for name, part in (("abstract", document.abstract), ("conclusion", np.flatnonzero(concluding))):
        columns[f"like_{name}"] = cosines[:, part].max(axis=1, initial=0)
    return columns
