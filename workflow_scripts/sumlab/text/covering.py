"""The few sentences of a text that together hold the most of a claim."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sumlab.text.language import Language

# These were chosen on the validation split of WiCE, for the F1 of the evidence.
MOST_SENTENCES = 4
LEAST_GAIN = 0.15  # what a sentence after the first must add, to count as evidence
_RARITY = 0.3  # a term weighs the number of sentences that have it, to the minus this power
_NUMBER = 2  # a term with a digit weighs so many times as much
_PAIRS = 0.25  # all pairs of adjacent terms weigh this together, and all terms weigh 1
_REPEATED = 0.1  # what is left of a weight once a chosen sentence has the term
_NEAR, _NEAR_BONUS = 2, 1.4  # for a sentence within so many places of a chosen one
_USUAL_TERMS, _LENGTH = 10, 0.15  # a long sentence has more terms by chance

Gram = tuple[str, ...]


class Step(NamedTuple):
    position: int
    gain: float  # roughly the share of the claim that the sentence adds


class Coverer:
    def __init__(self, sentences: Sequence[str], language: Language) -> None:
        self.language = language
        self.terms = [language.terms(sentence) for sentence in sentences]
        self._places: dict[Gram, set[int]] = {}
        for position, terms in enumerate(self.terms):
            for gram in (*zip(terms), *pairwise(terms)):
                self._places.setdefault(gram, set()).add(position)

    def steps(self, claim: str) -> list[Step]:
        """Greedily, each sentence that adds the most to those before it."""
        weights, steps = dict(self._weights(claim)), list[Step]()
        while len(steps) < MOST_SENTENCES:
            gains = defaultdict[int, float](float)
            for gram, weight in weights.items():
                for position in self._places.get(gram, ()):
                    gains[position] += weight
            chosen = [step.position for step in steps]
            candidates = [
                Step(position, round(gain * self._prior(position, chosen), 12))
                for position, gain in sorted(gains.items())
                if position not in chosen
            ]
            if not candidates:
                break
            steps.append(max(candidates, key=lambda step: step.gain))
            for gram in weights:
                if steps[-1].position in self._places.get(gram, ()):
                    weights[gram] *= _REPEATED
        return steps

    def _weights(self, claim: str) -> Iterator[tuple[Gram, float]]:
        terms = self.language.terms(claim)
        weights = {
            term: (len(self._places.get((term,), ())) or 1) ** -_RARITY
            * (_NUMBER if any(map(str.isdigit, term)) else 1)
            for term in terms
        }
        total, pairs = sum(weights.values()), dict.fromkeys(pairwise(terms))
        yield from (((term,), weight / total) for term, weight in weights.items())
        yield from ((pair, _PAIRS / len(pairs)) for pair in pairs)

    def _prior(self, position: int, chosen: Sequence[int]) -> float:
        is_near = any(abs(position - other) <= _NEAR for other in chosen)
        relative_length = (len(self.terms[position]) + 5) / (_USUAL_TERMS + 5)
        return relative_length**-_LENGTH * (_NEAR_BONUS if is_near else 1)


def worth_showing(steps: Sequence[Step]) -> list[Step]:
    """The first, and those after it for as long as each adds enough."""
    weak = (k for k, step in enumerate(steps) if k and step.gain < LEAST_GAIN)
    return list(steps[: next(weak, len(steps))])
