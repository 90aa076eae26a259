"""The trial that chooses how much of a text is summarized for a query."""

from collections.abc import Sequence

import numpy as np

from sumlab.core.budget import NO_LIMIT
from sumlab.core.documents import Example
from sumlab.core.folds import groups_of
from sumlab.methods.expected_rouge.ngrams import HashedWords, Ngrams
from sumlab.text.language import Language, length

PASSAGE, WHOLE = 1000, NO_LIMIT  # in words
TRIAL_WORDS, TRIAL_ROUNDS = 600_000, 150
MOST_HELD_OUT = 200
FEWEST_GROUPS = 6


def trial_split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Those to learn from, and those of every third group. None is held out where the groups are
    too few to tell, or where a passage is the whole text."""
    group_of = groups_of(examples)
    groups = list(dict.fromkeys(group_of.values()))
    are_short = all(sum(map(length, each.document.sentences)) <= PASSAGE for each in examples)
    apart = set() if len(groups) < FEWEST_GROUPS or are_short else set(groups[::3])
    held_out = [each for each in examples if group_of[each.document.id] in apart]
    learning = [each for each in examples if group_of[each.document.id] not in apart]
    return learning, held_out[:: len(held_out) // MOST_HELD_OUT + 1]


def rouge(summary: str, references: Sequence[str], bigrams: float, language: Language) -> float:
    """What the search makes as high as it can: a mix of the F1 of ROUGE-1 and of ROUGE-2."""

    def f1(reference: str, order: int) -> float:
        ours, theirs = (Ngrams(HashedWords([t], language), order) for t in (summary, reference))
        hits = np.minimum(ours.counts, theirs.counts_of(ours.keys)).sum()
        return 2 * hits / max(ours.counts.sum() + theirs.counts.sum(), 1)

    return float(np.mean([(1 - bigrams) * f1(r, 1) + bigrams * f1(r, 2) for r in references]))
