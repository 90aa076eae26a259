"""What in a corpus would make its figures look better than they are."""

from collections.abc import Iterator, Mapping, Sequence, Set

import numpy as np

from sumlab.core.documents import Array
from sumlab.corpora.preparing.copies import DOCUMENTS_AT_ONCE, Copies, sketches_of
from sumlab.tables.corpus import CorpusTables
from sumlab.text.near_copies import trigram_hashes, word_codes

# A reference with this share of its three-word runs in the document was copied, not written.
COPIED_SHARE = 0.9


def copies_left_out(
    corpus: CorpusTables, is_cross_validated: bool, most_of_train: int | None = None
) -> Iterator[str]:
    """How many training documents the models did without."""
    copies, training = Copies(corpus), corpus.in_use(corpus.training_part, most_of_train)
    scored = " or ".join(copies.held_out)
    found = {f"{scored} documents, so the final models leave them out": copies.left_out()}
    if is_cross_validated:
        why = "documents in another fold, so that fold's models leave them out"
        found[why] = copies.left_out_of_any_fold()
    for why, originals in found.items():
        if names := [name for name in training if name in originals]:
            yield (
                f"{len(names)} of {len(training)} training documents are copies or near copies of "
                f"{why} (such as '{names[0]}', of '{originals[names[0]]}')."
            )


def corpus_warnings(
    corpus: CorpusTables,
    score_test: bool,
    trained_on: Mapping[str, CorpusTables],
    most_of_train: int | None = None,
) -> Iterator[str]:
    """`trained_on` has the other corpora that some system learns from."""
    scored: dict[str, Sequence[str]] = {"dev": corpus.ids("dev")}
    if score_test:
        scored["test"] = corpus.listing().test
    if trained_on:
        yield from _copies_of_other_corpora(corpus, scored, trained_on)
    train = corpus.in_use("train", most_of_train)
    yield from _copied_references(corpus, {"train": train, **scored})


def _copies_of_other_corpora(
    corpus: CorpusTables, parts: Mapping[str, Sequence[str]], others: Mapping[str, CorpusTables]
) -> Iterator[str]:
    """A corpus's models are the same whichever others use them, so these copies stay in."""
    scored = {part: sketches_of(corpus, sorted(ids)) for part, ids in parts.items()}
    for name, other in others.items():
        learned = sketches_of(other, other.ids(other.training_part))
        for part, sketches in scored.items():
            if found := sketches.copies(learned):
                first = next(iter(found))
                yield (
                    f"{len(found)} of {len(parts[part])} {part} documents are copies or near "
                    f"copies of those of {name} (such as '{first}', of '{found[first]}'), so the "
                    "systems trained there may have seen them."
                )


def _copied_references(corpus: CorpusTables, parts: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """One document stands for its group, whose members are meant to be alike."""
    copied, total = [], 0
    for part, names in parts.items():
        ids = list({corpus.groups.get(name, name): name for name in sorted(names)}.values())
        for start in range(0, len(ids), DOCUMENTS_AT_ONCE):
            for example in corpus.examples(ids[start : start + DOCUMENTS_AT_ONCE], part):
                text = "\n".join(example.document.sentences)
                hashes = np.sort(trigram_hashes(word_codes(text)))
                total += bool(example.summaries())
                if any(_is_copied(reference, hashes) for reference in example.summaries()):
                    copied.append(example.document.id)
    if copied:
        units = "groups of documents" if corpus.groups else "documents"
        yield (
            f"{len(copied)} of {total} {units}, such as '{copied[0]}', have a reference that is "
            "copied from their text. Scores there reward finding that passage."
        )


def _is_copied(reference: str, sorted_trigrams: Array) -> bool:
    """Line by line, as the runs across the joins of an extract are not in the document."""
    lines = [line for line in map(word_codes, reference.split("\n")) if len(line) >= 3]
    if not lines:
        return False
    trigrams = np.concatenate([*map(trigram_hashes, lines)])
    nearest = sorted_trigrams.take(sorted_trigrams.searchsorted(trigrams), mode="clip")
    return bool(np.count_nonzero(nearest == trigrams) / len(trigrams) >= COPIED_SHARE)


def moved_documents(corpus: CorpusTables, were_tested: Set[str], were_dev: Set[str]) -> str:
    """A warning where an earlier run of the study had another test set."""
    tested = set(corpus.listing().test)
    left = were_tested & {*corpus.ids("train"), *corpus.ids("dev")}
    if not left and not were_dev & tested:
        return ""
    return (
        f"The test set has changed since this study was last run: {len(left)} of its "
        f"{len(were_tested)} documents have left it, and {len(were_dev & tested)} dev documents "
        "have joined it. Scores will not compare with the earlier ones."
    )
