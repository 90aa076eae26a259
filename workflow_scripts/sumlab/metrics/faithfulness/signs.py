"""The evidence for a claim in a text, and the signs that a verdict weighs."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sumlab.metrics.faithfulness.claims import Claim, shares_of
from sumlab.metrics.faithfulness.evidence import index_of
from sumlab.text.covering import Coverer, Step, worth_showing
from sumlab.text.language import Language

# A long text has more of any claim's words by chance. Each time that it grows by the factor e,
# from five passages up to 300, it has about this share more.
_BY_CHANCE, _SHORT, _LONG = 0.05, 5, 300
_NAME = re.compile(r"(?<=\s)[A-Z]\w+")
_NO_FIGURE = re.compile(r"[–-]?\d+s?|\D+")  # as in `COVID-19`, `type 2` and `two methods`
_DENIAL = re.compile(r"\b(?:not(?! only)|no|never|cannot|neither|nor|fail(?:s|ed)? to)\b|n['’]t\b")
_NEARLY_ALL = 0.6


class Signs(NamedTuple):
    claim: str  # for one of several cited papers, only the share that it holds best
    evidence: tuple[int, ...]  # positions among the passages, the strongest first
    premise: str  # what a model reads: the evidence, and the next best passages
    cover: float  # the share of the claim's terms in the premise, less what chance gives
    gain: float  # the same with rare terms and pairs of terms counting more, chance included
    missing: float  # the share of the claim's terms that the premise lacks
    missing_names: int
    wrong_numbers: tuple[str, ...]
    is_denied: (
        bool  # the two have nearly the same words, but only one says `not`; or a model says so
    )
    is_copied: bool
    entailment: float | None = None  # a model's probability, where one was asked


def signs_of(claim: Claim, passages: tuple[str, ...], language: Language) -> Signs:
    coverer = _coverer(passages, language)
    tried = [(share, coverer.steps(share)) for share in shares_of(claim, language)]
    text, steps = max(tried, key=lambda each: _cover(each[0], each[1], coverer))
    terms, held = set(language.terms(text)), _terms_in(steps, coverer)
    names = set(language.terms(" ".join(_NAME.findall(text))))
    wrong_numbers = index_of(passages, language.code).link(text).wrong_numbers
    if claim.papers:
        wrong_numbers = tuple(n for n in wrong_numbers if not _NO_FIGURE.fullmatch(n))
    length = min(max(len(passages), _SHORT), _LONG)
    found = [passages[step.position] for step in steps]
    return Signs(
        text,
        tuple(step.position for step in worth_showing(steps)),
        " ".join(passages[position] for position in sorted(step.position for step in steps)),
        _cover(text, steps, coverer) - _BY_CHANCE * math.log(length / _SHORT),
        sum(step.gain for step in steps),
        len(terms - held) / (len(terms) or 1),
        len(names - held),
        wrong_numbers,
        language.code == "en" and bool(found) and _is_denied(text, found, language),
        any(_bare(text) == _bare(passage) for passage in found),
    )


def _cover(claim: str, steps: Sequence[Step], coverer: Coverer) -> float:
    """One term more is taken for missing, since a few words are soon found anywhere."""
    terms = set(coverer.language.terms(claim))
    return len(terms & _terms_in(steps, coverer)) / (len(terms) + 1)


def _terms_in(steps: Sequence[Step], coverer: Coverer) -> set[str]:
    return {term for step in steps for term in coverer.terms[step.position]}


def _is_denied(claim: str, found: Sequence[str], language: Language) -> bool:
    terms = set(language.terms(claim))
    close = [p for p in found if len(terms & set(language.terms(p))) >= _NEARLY_ALL * len(terms)]

    def differs(passage: str) -> bool:
        ours, theirs = _denied_terms(claim, language), _denied_terms(passage, language)
        shared = terms & set(language.terms(passage))
        return not (ours and theirs) and bool((ours | theirs) & shared)

    return bool(close) and all(map(differs, close))


def _denied_terms(text: str, language: Language) -> set[str]:
    """The first term after each `not`."""
    pieces = pairwise(_DENIAL.split(text.casefold()))
    return {term for _, after in pieces for term in language.terms(after)[:1]}


def _bare(text: str) -> str:
    return "".join(text.casefold().split()).rstrip(".")


_coverer = lru_cache(64)(Coverer)  # a text's claims mostly come one after another
