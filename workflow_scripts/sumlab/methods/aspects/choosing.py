"""From each sentence's chance for each aspect to a summary within the budget."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from sumlab.core.documents import Array
from sumlab.methods.aspects.readable import leaning, usable
from sumlab.methods.selection import Extract, Selector, ranking
from sumlab.text.language import Language, length

CANDIDATES = 8  # for each aspect's first sentence
LEAST_FIRST_CHANCE, LEAST_FURTHER_CHANCE = 0.02, 0.3
LEANING_WEIGHT = 0.4  # for a first sentence that leans on the one before it
# The share of the shorter one's terms that two sentences may have in common. Papers say the same
# in other words in each section, so less is allowed from another section, within one aspect.
MOST_SHARED, MOST_SHARED_ACROSS_SECTIONS = 0.6, 0.2

AspectOf = dict[int, int]  # by sentence


class Chooser:
    """`chances` is (sentences, aspects), and `sections` tells the sentences' sections apart."""

    def __init__(
        self, sentences: Sequence[str], sections: Array, chances: Array, language: Language
    ) -> None:
        self.sentences, self.sections, self.language = sentences, sections, language
        self.chances = chances * usable(sentences)[:, None]
        self.leans = leaning(sentences)
        self.terms = [set(language.terms(sentence)) for sentence in sentences]

    def choose(self, selector: Selector) -> list[dict[int, str]]:
        """For each aspect, its sentences' texts by position.

        The aspects' first sentences are chosen together, so that a long one leaves room for the
        others. What room is left goes to further sentences, and rather to the shorter parts.
        """
        for aspect_of in self._openings(selector):
            extract = Extract(selector, self.sentences, self.language)
            if all(map(extract.offer, aspect_of)):
                break
        waiting = {*range(len(self.sentences))} - aspect_of.keys()
        while not extract.is_full and (further := self._best_further(sorted(waiting), aspect_of)):
            position, aspect = further
            waiting.remove(position)
            if extract.offer(position):
                aspect_of[position] = aspect
        chosen = sorted(extract.chosen.items())
        return [
            {position: text for position, text in chosen if aspect_of[position] == aspect}
            for aspect in range(self.chances.shape[1])
        ]

    def _openings(self, selector: Selector) -> Iterator[AspectOf]:
        """Each way to give aspects a sentence each within the budget, from the best to none."""
        lengths = np.array([length(sentence) for sentence in self.sentences])
        worth = self.chances * np.where(self.leans, LEANING_WEIGHT, 1)[:, None]
        is_eligible = (lengths[:, None] <= selector.budget.words) & (worth >= LEAST_FIRST_CHANCE)
        ranked = map(ranking, np.where(is_eligible, worth, -np.inf).T)
        openings = []
        for positions in product(*([*best[:CANDIDATES], None] for best in ranked)):
            taken = [(position, k) for k, position in enumerate(positions) if position is not None]
            if (
                len(dict(taken)) == len(taken) <= selector.budget.sentences
                and sum(lengths[position] for position, _ in taken) <= selector.budget.words
            ):
                openings.append(dict(taken))
        # The root favours three fair sentences over two good ones.
        yield from sorted(openings, key=lambda each: -sum(worth[k] ** 0.5 for k in each.items()))

    def _best_further(self, waiting: list[int], aspect_of: AspectOf) -> tuple[int, int] | None:
        sizes = np.bincount(list(aspect_of.values()), minlength=self.chances.shape[1])
        pairs = [(position, int(self.chances[position].argmax())) for position in waiting]
        fitting = [pair for pair in pairs if self._adds_to(aspect_of, *pair)]
        return max(fitting, key=lambda k: self.chances[k] / (1 + sizes[k[1]]), default=None)

    def _adds_to(self, aspect_of: AspectOf, position: int, aspect: int) -> bool:
        if self.chances[position, aspect] < LEAST_FURTHER_CHANCE:
            return False
        if self.leans[position] and aspect_of.get(position - 1) != aspect:
            return False
        terms = self.terms[position]
        for other, its_aspect in aspect_of.items():
            may_restate = its_aspect == aspect and self.sections[other] != self.sections[position]
            share = MOST_SHARED_ACROSS_SECTIONS if may_restate else MOST_SHARED
            if len(terms & self.terms[other]) > share * min(len(terms), len(self.terms[other])):
                return False
        return True
