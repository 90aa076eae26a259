"""Linking each sentence of a summary to the few passages of its source that it rests on."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from sumlab.core.documents import CELL_BREAK
from sumlab.metrics.faithfulness.number_claims import bears_out, is_rounded
from sumlab.metrics.faithfulness.quantities import Quantity, quantities
from sumlab.metrics.faithfulness.units import units_in
from sumlab.text.chat_framing import claim_in
from sumlab.text.language import language

ORDERS = (1, 2, 3)
MOST_SENTENCES = 3
# What is left of a sentence's score if it has a number that the source does not bear out.
WITH_A_WRONG_NUMBER = 0.4
Gram = tuple[str, ...]
_WRONG_NUMBER = "#"  # a token that no source has
_CHANCE_FIT = 1  # so many tokens beside two numbers may agree by chance, as in `in 2019`
_FIT_OF_A_CELL = 3  # a cell has no words beside it, so only a close rival in prose outdoes it
_TABLES_CAPTION = re.compile(r"Tab(le|\.) ", re.IGNORECASE)


class Linked(NamedTuple):
    evidence: tuple[int, ...]  # positions in the source, the strongest first
    in_source: tuple[float, ...]  # by order: the share of the n-grams that the source has
    in_the_best: tuple[float, ...]  # the same, for the first sentence of the evidence
    content: float  # the share of the content words that the source has
    wrong_numbers: tuple[str, ...]  # as the sentence writes them

    @property
    def overlap(self) -> float:
        """From 0 to 1. New words count most. New phrases tell a splice from a copy, but say little
        of a paraphrase, so their weight falls off fast."""
        if not self.in_source:  # it has no word
            return 0
        words, phrases = (
            (self.in_source[0] + self.content) / 2,
            fmean(self.in_source + self.in_the_best),
        )
        return round(0.7 * words + 0.3 * phrases * phrases * phrases, 12)

    @property
    def support(self) -> float:
        return self.overlap * (WITH_A_WRONG_NUMBER if self.wrong_numbers else 1)


class _Tokens(NamedTuple):
    """A text's stems, with one token for each number together with its sign and its unit."""

    stems: list[str]
    terms: list[str]  # the stems of the content words, without the numbers
    numbers: dict[int, Quantity]  # by their places in `stems`


class _Place(NamedTuple):
    passage: int
    token: int


class Index:
    """For each n-gram of a source's stems, and for each number, the passages that have it."""

    def __init__(self, passages: tuple[str, ...], code: str) -> None:
        self.passages, self.language = passages, language(code)
        self.places, self.numbers = dict[Gram, set[int]](), dict[Fraction, list[_Place]]()
        self.whole: dict[Gram, int] = {}  # a passage's position, by its stems
        self.tokens = list(map(self._tokens, passages))
        for position, (stems, _, numbers) in enumerate(self.tokens):
            self.whole.setdefault(tuple(stems), position)
            for grams in _grams(stems):
                for gram in grams:
                    self.places.setdefault(gram, set()).add(position)
            for at, number in numbers.items():
                for value, _ in number.readings:
                    self.numbers.setdefault(value, []).append(_Place(position, at))

    def claims_something(self, line: str) -> bool:
        """A line that only frames a summary does not, unless the source has that very line."""
        is_framing = not self.language.words(claim_in(line, self.language.code))
        stems = tuple(self._tokens(line).stems) if is_framing else ()
        return not is_framing or (bool(stems) and stems in self.whole)

    def link(self, sentence: str) -> Linked:
        claim = self._tokens(sentence)
        if tuple(claim.stems) not in self.whole:
            claim = self._tokens(claim_in(sentence, self.language.code) or sentence)
        stems, wrong_numbers, with_numbers = list(claim.stems), [], []
        for at, number in claim.numbers.items():
            if place := self._place_of(claim, at):
                stems[at] = self.tokens[place.passage].stems[place.token]
                with_numbers.append(place.passage)
            elif number.written.casefold() != "one":  # it is mostly a pronoun or an article
                stems[at] = _WRONG_NUMBER
                wrong_numbers.append(number.written.strip())
        by_order = _grams(stems)
        evidence = self._evidence(stems, with_numbers)

        def shares(within: set[int] | None) -> tuple[float, ...]:
            def is_found(gram: Gram) -> bool:
                return gram in self.places and (within is None or bool(within & self.places[gram]))

            return tuple(sum(map(is_found, grams)) / len(grams) for grams in by_order if grams)

        terms = claim.terms + [stems[at] for at in claim.numbers]
        content = (
            fmean((term,) in self.places for term in terms) if terms else float(bool(evidence))
        )
        return Linked(evidence, shares(None), shares(set(evidence[:1])), content, (*wrong_numbers,))

    def _evidence(self, stems: Sequence[str], with_numbers: Sequence[int] = ()) -> tuple[int, ...]:
        """Greedily, the passages that have the most n-grams that are still wanted. After the first,
        those that bear out the claim's numbers go before the others."""
        # An earlier sentence may hold all of a copy too, and deny it.
        if stems and tuple(stems) in self.whole:
            return (self.whole[tuple(stems)],)
        wanted = [self.places[g] for grams in _grams(stems) for g in grams if g in self.places]
        chosen: list[int] = []
        while wanted and len(chosen) < MOST_SENTENCES:
            votes = Counter(position for places in wanted for position in places)
            due = [position for position in with_numbers if chosen and position in votes]
            chosen.append(min(due or votes, key=lambda position: (-votes[position], position)))
            wanted = [places for places in wanted if chosen[-1] not in places]
        return tuple(chosen)

    def _place_of(self, claim: _Tokens, at: int) -> _Place | None:
        """Where the source bears out a number of a claim. A long source has most small numbers
        somewhere, so the place must be about the same thing, and no other may fit better."""
        number = claim.numbers[at]
        values = self.numbers if is_rounded(number) else [value for value, _ in number.readings]
        places = [
            place
            for value in values
            for place in self.numbers.get(value, ())
            if self._bears_out(place, number) and self._is_on_the_subject(place, claim)
        ]
        best = max(places, key=lambda place: self._fit(place, claim, at), default=None)
        if best is None:
            return None
        least_fit = _FIT_OF_A_CELL if self._is_a_row(best.passage) else _CHANCE_FIT
        least_fit = max(least_fit, self._fit(best, claim, at))
        rivals = (
            _Place(passage, token)
            for passage in self._evidence(claim.stems)[:1]
            for token in self.tokens[passage].numbers
            if passage != best.passage or abs(token - best.token) > 2  # not the rest of its range
        )
        is_outdone = any(
            self._fit(rival, claim, at) > least_fit
            and not any(self._bears_out(rival, own) for own in claim.numbers.values())
            for rival in rivals
        )
        return None if is_outdone else best

    def _bears_out(self, place: _Place, claimed: Quantity) -> bool:
        stated = self.tokens[place.passage].numbers[place.token]
        implied = self._units_of_tables if self._is_a_row(place.passage) else ()
        return bears_out(stated, claimed, implied, knows_words=self.language.code == "en")

    def _is_on_the_subject(self, place: _Place, claim: _Tokens) -> bool:
        _, terms, numbers = self.tokens[place.passage]
        if not claim.terms or not terms or set(terms) & set(claim.terms):
            return True
        if not self._is_a_row(place.passage):  # a number with its unit seldom recurs by chance
            return bool(numbers[place.token].readings[0].unit)
        # A claim may name a figure's column alone. It must not name another row instead.
        return not any(label <= set(claim.terms) for label in self._labels_of_rows)

    def _fit(self, place: _Place, claim: _Tokens, at: int) -> int:
        """How many tokens in a row, on both sides, a place shares with a number of a claim."""
        theirs, ours = self.tokens[place.passage].stems, claim.stems
        before = zip(theirs[: place.token][::-1], ours[:at][::-1], strict=False)
        after = zip(theirs[place.token + 1 :], ours[at + 1 :], strict=False)
        return sum(len(list(takewhile(lambda p: p[0] == p[1], side))) for side in (before, after))

    def _is_a_row(self, passage: int) -> bool:
        return CELL_BREAK in self.passages[passage]

    @cached_property
    def _labels_of_rows(self) -> list[set[str]]:
        rows = [text.strip("| ").split(CELL_BREAK) for text in self.passages if CELL_BREAK in text]
        has_figures = [cells for cells in rows if not any(map(str.isalpha, cells[-1]))]
        return [label for cells in has_figures if (label := set(self._tokens(cells[0]).terms))]

    @cached_property
    def _units_of_tables(self) -> set[str]:
        """A cell leaves its unit to the table's head or caption, and often leaves out a %."""
        texts = (t for t in self.passages if CELL_BREAK in t or _TABLES_CAPTION.match(t))
        return {"%"}.union(*map(units_in, texts))

    def _tokens(self, text: str) -> _Tokens:
        tokens, start = _Tokens([], [], {}), 0
        for number in [*quantities(text, self.language.code), None]:
            found = self.language.words(text[start : number.start if number else None])
            tokens.stems.extend(map(self.language.stem, found))
            tokens.terms.extend(filter(None, map(self.language.term_of, found)))
            if number:
                tokens.numbers[len(tokens.stems)], start = number, number.end
                value, unit = number.readings[0]
                tokens.stems.append(f"#{number.comparison}{number.operator}{value}{unit}")
        return tokens


def _grams(stems: Sequence[str]) -> list[list[Gram]]:
    return [list(zip(*(stems[k:] for k in range(order)), strict=False)) for order in ORDERS]


index_of = lru_cache(512)(Index)  # every system of a shard is checked against the same sources
