"""What in a corpus would make its figures look better than they are."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from itertools import chain
from typing import NamedTuple

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.hashing import digest
from sumlab.corpora.tables.store import CorpusTables
from sumlab.text.language import words
from sumlab.text.nearcopies import near_copies, runs, sketch

# A reference with this share of its three-word runs in the document was copied, not written.
COPIED_SHARE = 0.9
DOCUMENTS_AT_ONCE = 500


class Survey(NamedTuple):
    ids: list[str]
    digests: list[str]
    sketches: Array
    with_references: int
    copied: list[str]  # the documents with a copied reference


def corpus_warnings(
    corpus: CorpusTables, score_test: bool, trained_on: Mapping[str, CorpusTables]
) -> Iterator[str]:
    """`trained_on` has the other corpora that some system learns from."""
    parts = ["train", "dev", "test"] if score_test else ["train", "dev"]
    surveys = {part: _survey(corpus, part) for part in parts}
    training = surveys[corpus.training_part]
    scored = {"test": surveys.get("test"), "dev": surveys["dev"]}
    for part, survey in scored.items():
        if survey is training:
            if text := _copies(survey, None, "cross-validated documents", "each other"):
                yield f"{text}, so a fold may have been trained on what it is scored on."
        elif survey and (text := _copies(survey, training, f"{part} documents", "training ones")):
            yield f"{text}, so trained systems have seen them."
    for name, other in trained_on.items():
        learned = _survey(other, other.training_part)
        for part, survey in scored.items():
            if survey and (
                text := _copies(survey, learned, f"{part} documents", f"those of {name}")
            ):
                yield f"{text}, so the systems trained there have seen them."
    if copied := [name for survey in surveys.values() for name in survey.copied]:
        total = sum(survey.with_references for survey in surveys.values())
        units = "groups of documents" if corpus.groups else "documents"
        yield (
            f"{len(copied)} of {total} {units}, such as '{copied[0]}', have a reference that is "
            "copied from their text. Scores there reward finding that passage."
        )


def _copies(survey: Survey, among: Survey | None, these: str, those: str) -> str:
    pairs = list(near_copies(survey.sketches, among and among.sketches))
    if not pairs:
        return ""
    others = among or survey
    known = Counter(others.digests)
    exact = sum(known[survey.digests[row]] > (among is None) for row, _ in pairs)
    first, second = survey.ids[pairs[0][0]], others.ids[pairs[0][1]]
    return (
        f"{len(pairs)} of {len(survey.ids)} {these} are copies of {those} ({exact} exact and "
        f"{len(pairs) - exact} near, such as '{first}' of '{second}')"
    )


def _survey(corpus: CorpusTables, part: str) -> Survey:
    """One document stands for its group, whose members are meant to be alike."""
    labelled = [name for name in corpus.ids(part) if corpus.split(name) != "unlabelled"]
    ids = list({corpus.groups.get(name, name): name for name in labelled}.values())
    digests, sketches, copied, with_references = [], [], [], 0
    for start in range(0, len(ids), DOCUMENTS_AT_ONCE):
        for example in corpus.examples(ids[start : start + DOCUMENTS_AT_ONCE], part):
            text = list(chain.from_iterable(map(words, example.document.sentences)))
            hashes = runs(text)
            digests.append(digest(" ".join(text)))
            sketches.append(sketch(hashes))
            with_references += bool(example.summaries())
            if any(_is_copied(reference, hashes) for reference in example.summaries()):
                copied.append(example.document.id)
    return Survey(ids, digests, np.array(sketches), with_references, copied)


def _is_copied(reference: str, document_runs: Array) -> bool:
    """Line by line, as the runs across the joins of an extract are not in the document."""
    lines = [line for line in map(words, reference.split("\n")) if len(line) >= 3]
    if not lines:
        return False
    return bool(np.isin(np.concatenate([*map(runs, lines)]), document_runs).mean() >= COPIED_SHARE)


def moved_documents(corpus: CorpusTables, were_tested: Set[str], were_dev: Set[str]) -> str:
    """A warning where an earlier run of the study had another test set."""
    tested = set(corpus.listing().test)
    left = were_tested & {*corpus.ids("train"), *corpus.ids("dev")}
    if not left and not were_dev & tested:
        return ""
    return (
        f"The test set has changed since this study was last run: {len(left)} of its "
        f"{len(were_tested)} documents have left it, and {len(were_dev & tested)} dev documents "
        "have joined it. Scores will not compare with the earlier ones. If an earlier release "
        "split this corpus, `corpus: {split_by: rank}` brings that split back."
    )
