"""What a sentence's place and wording say of its role in a paper."""

import re

import numpy as np

from sumlab.core.documents import Array, Document
from sumlab.core.rounding import product
from sumlab.text.citation_marks import MARKER
from sumlab.text.language import Language
from sumlab.text.vector_space import tfidf

SECTIONS = {
    "introduction": r"introduc|motivation|overview",
    "related": r"related|previous|prior|background",
    "method": r"model|method|approach|algorithm|system|feature|training",
    "results": r"result|experiment|evaluat|discussion|analysis",
    "conclusion": r"conclu|summary|future",
    "thanks": r"acknowledg|appendix|references",
}
CUES = {
    "presents": r"\b(we|paper|work|article)\b.{0,30}\b(present|propos|introduc|describ|develop)",
    "this_paper": r"\b(this|our) (paper|work|article|study)\b",
    "first_person": r"\b(we|our)\b",
    "uses": r"\bwe\b.{0,20}\b(use|appl|employ|train|defin|adopt|extend|model|comput)",
    "finds": r"\b(show|demonstrat|found|find|observ|indicat|suggest|reveal)",
    "improves": r"outperform|improv|achiev|state.of.the.art|accuracy|error r|f-?(score|measure)",
    "aims": r"\b(goal|aim|purpose|objective|investigat|explor|address)",
    "contrasts": r"\b(however|but|although|unfortunately|difficult|problem|challeng|lack|limit)",
    "hedges": r"\b(may|might|could|should|would|believe|hypothes|assum|expect)",
    "novel": r"\b(new|novel|first|simple|efficient)\b",
    "points": r"\b(section|table|figure|fig|equation)\b",
    "continues": r"^(this|these|it|they|that|such|the (model|method|approach|system))\b",
}


def structure(document: Document) -> dict[str, Array]:
    """One value a sentence in each column."""
    texts = [sentence.lower() for sentence in document.sentences]
    count, kinds = len(texts), np.array(document.kinds)
    positions = np.arange(count)
    starts = np.array(
        [k == 0 or document.sections[k] != document.sections[k - 1] for k in positions]
    )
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
        "letters": np.array([sum(map(str.isalpha, t)) / max(len(t), 1) for t in texts]),
        "digits": np.array([sum(map(str.isdigit, t)) / max(len(t), 1) for t in texts]),
        "cites": np.array([bool(MARKER.search(text)) for text in document.sentences]),
    }
    titles = [
        title.lower() for title, opens in zip(document.sections, starts, strict=True) if opens
    ]
    for name, pattern in SECTIONS.items():
        columns[f"in_{name}"] = _matches(pattern, titles)[section]
    for name, pattern in CUES.items():
        columns[f"cue_{name}"] = _matches(pattern, texts)
    return {name: column.astype(np.float32) for name, column in columns.items()}


def _matches(pattern: str, texts: list[str]) -> Array:
    return np.array(list(map(bool, map(re.compile(pattern).search, texts))))


def centrality(document: Document, language: Language) -> dict[str, Array]:
    """Each sentence's tf-idf cosine to the other sentences of the paper and of its key parts."""
    vectors = tfidf([language.terms(text) for text in (document.title, *document.sentences)])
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
