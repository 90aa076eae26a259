"""The evidence for a claim in a text, and the signs that a verdict weighs."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sumlab.metrics.faithfulness.claims import Claim, shares_of
from sumlab.metrics.faithfulness.denials import is_denied_by
from sumlab.metrics.faithfulness.evidence import Wording, index_of
from sumlab.metrics.faithfulness.inference import Answer
from sumlab.metrics.faithfulness.new_words import Unsupported, Vocabulary
from sumlab.metrics.faithfulness.quantities import Quantity, quantities
from sumlab.text.covering import Coverer, Step, worth_showing
from sumlab.text.language import Language

# A long text has more of any claim's words by chance. Each time that it grows by the factor e,
# from five passages up to 300, it has about this share more.
_BY_CHANCE, _SHORT, _LONG = 0.05, 5, 300
_NO_FIGURE = re.compile(r"[–-]?\d+s?|\D+")  # as in `COVID-19`, `type 2` and `two methods`


class Signs(NamedTuple):
    claim: str  # for one of several cited papers, only the share that it holds best
    evidence: tuple[int, ...]  # positions among the passages, the strongest first
    premise: str  # what a model reads: the evidence, and the next best passages
    cover: float  # the share of the claim's terms in the premise, less what chance gives
    missing: float  # the share of the claim's terms that the premise lacks
    phrases: float  # see `Wording`
    unsupported: tuple[Unsupported, ...]  # its words and numbers that the whole text lacks
    is_denied: bool  # the two have nearly the same words, but only one says `not`
    is_copied: bool
    answer: Answer | None = None  # a model's, where one was asked

    @property
    def wrong_numbers(self) -> list[str]:
        numbers = (each for each in self.unsupported if each.kind == "number")
        return [self.claim[start:end] for start, end, _ in numbers]


def signs_of(claim: Claim, passages: tuple[str, ...], language: Language) -> Signs:
    coverer = _coverer(passages, language)
    tried = [(share, coverer.steps(share)) for share in shares_of(claim, language)]
    text, steps = max(tried, key=lambda each: _cover(each[0], each[1], coverer))
    terms, held = set(language.terms(text)), _terms_in(steps, coverer)
    wording = index_of(passages, language.code).wording_of(text)
    length = min(max(len(passages), _SHORT), _LONG)
    found = [passages[step.position] for step in steps]
    # An earlier sentence may hold all of a copy too, and deny it.
    is_copied = wording.copy_of is not None
    evidence = [wording.copy_of] if is_copied else [s.position for s in worth_showing(steps)]
    return Signs(
        text,
        tuple(position for position in evidence if position is not None),
        " ".join(passages[position] for position in sorted(_worth_reading(terms, steps, coverer))),
        _cover(text, steps, coverer) - _BY_CHANCE * math.log(length / _SHORT),
        len(terms - held) / (len(terms) or 1),
        wording.phrases,
        () if is_copied else _unsupported(claim._replace(text=text), wording, passages, language),
        language.code == "en" and bool(found) and is_denied_by(text, found, language),
        is_copied,
    )


def _unsupported(
    claim: Claim, wording: Wording, passages: tuple[str, ...], language: Language
) -> tuple[Unsupported, ...]:
    numbers = [
        _without_spaces(number)
        for number in wording.wrong_numbers
        if not (claim.papers and _NO_FIGURE.fullmatch(number.written.strip()))
    ]
    spans = [range(each.start, each.end) for each in quantities(claim.text, language.code)]
    lacked = _vocabulary(passages, language).lacked_in(claim.text)
    words = [word for word in lacked if not any(word.start in span for span in spans)]
    return tuple(sorted([*numbers, *words]))


def _without_spaces(number: Quantity) -> Unsupported:
    start = number.start + len(number.written) - len(number.written.lstrip())
    return Unsupported(start, start + len(number.written.strip()), "number")


def _cover(claim: str, steps: Sequence[Step], coverer: Coverer) -> float:
    """One term more is taken for missing, since a few words are soon found anywhere."""
    terms = set(coverer.language.terms(claim))
    return len(terms & _terms_in(steps, coverer)) / (len(terms) + 1)


def _worth_reading(wanted: set[str], steps: Sequence[Step], coverer: Coverer) -> list[int]:
    """Where the passages have all of a claim's terms, one that only repeats them slows a model and
    misleads it. Otherwise any of them may say the rest in other words."""
    adding = []
    for step in steps:
        if wanted.intersection(coverer.terms[step.position]):
            wanted = wanted.difference(coverer.terms[step.position])
            adding.append(step.position)
    return [step.position for step in steps] if wanted else adding


def _terms_in(steps: Sequence[Step], coverer: Coverer) -> set[str]:
    return {term for step in steps for term in coverer.terms[step.position]}


# Every system of a shard is checked against the same sources.
_coverer, _vocabulary = lru_cache(512)(Coverer), lru_cache(512)(Vocabulary)
