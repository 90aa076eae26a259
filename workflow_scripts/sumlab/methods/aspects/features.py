"""What the aspect model sees of a paper's abstract, introduction and conclusion."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sumlab.core.documents import Array, Document
from sumlab.core.rounding import product
from sumlab.methods.aspects.outline import ROLES, outline
from sumlab.methods.learning.linear import sigmoid
from sumlab.text.language import Language
from sumlab.text.structure import centrality, structure
from sumlab.text.vector_space import tfidf

# Beside the cues of `structure`. They are matched against a sentence's words alone.
CUES = {
    "gap": r"\b(little|few|no|not|never|rarely|poorly|yet|remains?|unclear|unknown|cannot|fails?"
    r"|suffers?|ignor\w+|neglect\w*|lack\w*|absence|only)\b",
    "obstacle": r"difficult|challeng|expensive|costly|time consuming|hard\b|problem|drawback|limit"
    r"|shortcoming|bottleneck|scarc|spars|insufficient|weakness|disadvantage|requir",
    "objects": r"^(however|unfortunately|but|yet|despite|although|while|whilst|nevertheless)\b",
    "earlier_work": r"\b(existing|previous|current|traditional|conventional|prior|most|standard)\b",
    "future": r"\b(future|plan|will|would|intend|further)\b",
    "results": r"\b(results?|experiments?|experimental|evaluations?|findings)\b",
    "compares": r"\b(better|higher|lower|best|significant\w*|than|comparable|competitive|gains?"
    r"|reduc\w+|increas\w+)\b",
    "housekeeping": r"http|available|github|organized|rest of|remainder",
}
_BY_ROLE = (
    "place_in_section",
    "relative_place_in_section",
    "to_section_end",
    "like_title",
    "like_abstract",
    "like_conclusion",
)


class Paper(NamedTuple):
    """Every list and array has a row for each sentence of the paper's outline."""

    positions: list[int]  # in the whole document
    terms: list[list[str]]
    columns: Array
    roles: Array  # a mask, with a column for each role
    cosines: Array


def analyse(document: Document, language: Language) -> Paper | None:
    """None if it has no sentence but its title."""
    role_of = outline(document)
    if not role_of:
        return None
    part = document.part(list(role_of))
    part.sections = list(role_of.values())
    part.kinds = ["abstract" if role == "abstract" else "body" for role in part.sections]
    roles = np.array(part.sections)[:, None] == np.array(ROLES)
    words = [language.words(sentence) for sentence in part.sentences]
    vectors = tfidf([language.terms(sentence) for sentence in part.sentences])
    cosines = product(vectors, vectors.T)
    np.fill_diagonal(cosines, 0)
    terms = [_stems_and_pairs(each, language) for each in words]
    return Paper(list(role_of), terms, _columns(part, words, roles, language), roles, cosines)


def _stems_and_pairs(words: list[str], language: Language) -> list[str]:
    """Stop words stay, as "we" and "however" say more of a sentence's role than its topic does."""
    stems = ["0" if word.isdigit() else language.stem(word) for word in words]
    return [*stems, *map(" ".join, pairwise(["^", *stems]))]


def _columns(part: Document, words: list[list[str]], roles: Array, language: Language) -> Array:
    known = structure(part) | centrality(part, language)
    texts = [" ".join(each) for each in words]
    wording = [
        *(known[name] for name in known if name.startswith(("cue_", "like_"))),
        *(known[name] for name in ("digits", "cites")),
        np.log1p([len(each) for each in words]),
        *([bool(re.search(pattern, text)) for text in texts] for pattern in CUES.values()),
    ]
    # A problem is stated before the authors turn to their own work, and often just before.
    turns = np.maximum(known["cue_presents"], known["cue_this_paper"])
    same_role = _same_role(roles)
    place = np.column_stack(
        [
            np.ones(len(texts)),
            *(known[name] for name in _BY_ROLE),
            known["place_in_section"] == 0,
            known["to_section_end"] == 0,
            (np.tril(same_role, -1) * turns).any(axis=1),
            (np.eye(len(texts), k=1) * same_role * turns).any(axis=1),
            (np.tril(same_role) * known["cue_first_person"]).any(axis=1),
        ]
    )
    columns: list[Any] = [*wording, *(place * role[:, None] for role in roles.T)]
    return np.column_stack(columns)


def in_context(paper: Paper, margins: Array) -> Array:
    """From each sentence's own margins for the aspects, what the other sentences' say of it.

    Aspects come in runs, and a paper says each again in its other sections.
    """
    chances, count = sigmoid(margins), len(margins)
    same_role, closeness = _same_role(paper.roles), paper.cosines**2

    def highest(weights: Array) -> Array:
        return (weights[:, :, None] * chances).max(axis=1)

    ranks = np.argsort(np.argsort(-chances, axis=0, kind="stable"), axis=0)
    return np.column_stack(
        [
            margins,
            highest(np.eye(count, k=-1) * same_role),
            highest(np.eye(count, k=1) * same_role),
            highest(np.tril(same_role, -1)),
            highest(np.triu(same_role, 1)),
            highest(paper.cosines * ~same_role),
            closeness @ chances / (closeness.sum(axis=1, keepdims=True) + 0.05),
            chances / chances.max(axis=0),
            np.tile(np.log(chances.sum(axis=0)), (count, 1)),
            np.log1p(ranks),
            paper.roles,
        ]
    )


def _same_role(roles: Array) -> Array:
    return roles @ roles.T
