"""Linking each sentence of a summary to the few sentences of its source that it rests on."""

import re
from collections import Counter
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from sumlab.text.language import language

ORDERS = (1, 2, 3)
MOST_SENTENCES = 3
Gram = tuple[str, ...]
_LIST_NUMBER = re.compile(r"\A\d{1,2}[.)] ")


class Linked(NamedTuple):
    evidence: tuple[int, ...]  # positions in the source, the strongest first
    in_source: tuple[float, ...]  # by order: the share of the n-grams that the source has
    in_the_best: tuple[float, ...]  # the same, for the first sentence of the evidence
    content: float  # the share of the content words that the source has

    @property
    def support(self) -> float:
        """From 0 to 1. New words count most. New phrases tell a splice from a copy, but say little
        of a paraphrase, so their weight falls off fast."""
        if not self.in_source:  # it has no word
            return 0
        words, phrases = (
            (self.in_source[0] + self.content) / 2,
            fmean(self.in_source + self.in_the_best),
        )
        return round(0.7 * words + 0.3 * phrases * phrases * phrases, 12)


class Index:
    """For each n-gram of a source's stems, the sentences that have it."""

    def __init__(self, sentences: tuple[str, ...], code: str) -> None:
        self.language, self.places = language(code), dict[Gram, set[int]]()
        self.whole: dict[tuple[Gram, ...], int] = {}  # a sentence's position, by its stems
        for position, sentence in enumerate(sentences):
            by_order = self._grams(sentence)
            self.whole.setdefault(tuple(by_order[0]), position)
            for grams in by_order:
                for gram in grams:
                    self.places.setdefault(gram, set()).add(position)

    def link(self, sentence: str) -> Linked:
        sentence = _LIST_NUMBER.sub("", sentence)
        by_order = self._grams(sentence)
        evidence = self._evidence(by_order)

        def shares(within: set[int] | None) -> tuple[float, ...]:
            def is_found(gram: Gram) -> bool:
                return gram in self.places and (within is None or bool(within & self.places[gram]))

            return tuple(sum(map(is_found, grams)) / len(grams) for grams in by_order if grams)

        terms = self.language.terms(sentence)
        content = (
            sum((term,) in self.places for term in terms) / len(terms)
            if terms
            else float(bool(evidence))
        )
        return Linked(evidence, shares(None), shares(set(evidence[:1])), content)

    def _evidence(self, by_order: list[list[Gram]]) -> tuple[int, ...]:
        """Greedily, the sentences that have the most n-grams that are still wanted."""
        # An earlier sentence may hold all of a copy too, and deny it.
        if (stems := tuple(by_order[0])) and stems in self.whole:
            return (self.whole[stems],)
        wanted = [self.places[g] for grams in by_order for g in grams if g in self.places]
        chosen: list[int] = []
        while wanted and len(chosen) < MOST_SENTENCES:
            votes = Counter(position for places in wanted for position in places)
            chosen.append(min(votes, key=lambda position: (-votes[position], position)))
            wanted = [places for places in wanted if chosen[-1] not in places]
        return tuple(chosen)

    def _grams(self, sentence: str) -> list[list[Gram]]:
        stems = list(map(self.language.stem, self.language.words(sentence)))
        return [list(zip(*(stems[k:] for k in range(order)), strict=False)) for order in ORDERS]


index_of = lru_cache(512)(Index)  # every system of a shard is checked against the same sources
