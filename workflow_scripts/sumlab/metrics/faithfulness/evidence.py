"""How much of a claim's phrasing its source has, and whether it bears out the claim's numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain, takewhile
from statistics import fmean
from typing import NamedTuple

from sumlab.core.documents import CELL_BREAK
from sumlab.metrics.faithfulness.number_claims import bears_out, is_rounded
from sumlab.metrics.faithfulness.quantities import Quantity, quantities
from sumlab.metrics.faithfulness.units import units_in
from sumlab.text.chat_framing import claim_in
from sumlab.text.language import language

ORDERS = (1, 2, 3)
Gram = tuple[str, ...]
_WRONG_NUMBER = "#"  # a token that no source has
_CHANCE_FIT = 1  # so many tokens beside two numbers may agree by chance, as in `in 2019`
_FIT_OF_A_CELL = 3  # a cell has no words beside it, so only a close rival in prose outdoes it
_TABLES_CAPTION = re.compile(r"Tab(le|\.) ", re.IGNORECASE)


class Wording(NamedTuple):
    # The mean share of its words, and of its runs of two and three, that the source has, and that
    # the one closest passage has.
    phrases: float
    wrong_numbers: tuple[Quantity, ...]
    copy_of: int | None  # the passage that has just its stems and numbers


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

    def claim_of(self, line: str) -> str:
        """What a summary's line claims. That is nothing if it only frames the summary, unless the
        source has that very line."""
        stems = tuple(self._tokens(line).stems)
        claim = line if stems and stems in self.whole else claim_in(line, self.language.code)
        return claim if self.language.words(claim) else ""

    def wording_of(self, sentence: str) -> Wording:
        claim = self._tokens(sentence)
        stems, wrong_numbers = list(claim.stems), []
        if stems and tuple(stems) in self.whole:
            return Wording(1, (), self.whole[tuple(stems)])
        for at, number in claim.numbers.items():
            if place := self._place_of(claim, at):
                stems[at] = self.tokens[place.passage].stems[place.token]
            elif number.written.casefold() != "one":  # it is mostly a pronoun or an article
                stems[at] = _WRONG_NUMBER
                wrong_numbers.append(number)
        closest = self._closest(stems)
        shares = [
            (
                fmean(gram in self.places for gram in grams),
                fmean(closest in self.places.get(gram, ()) for gram in grams),
            )
            for grams in filter(None, _grams(stems))
        ]
        return Wording(fmean(chain(*shares)) if shares else 0, tuple(wrong_numbers), None)

    def _closest(self, stems: Sequence[str]) -> int | None:
        """The passage that has the most of these n-grams."""
        found = (self.places.get(gram, ()) for grams in _grams(stems) for gram in grams)
        votes = Counter(chain.from_iterable(found))
        return min(votes, key=lambda position: (-votes[position], position), default=None)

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
            for passage in [self._closest(claim.stems)]
            if passage is not None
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
