"""One verdict on a claim, be it a manuscript's citation, a citance or a summary's sentence."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sumlab.core.documents import Document
from sumlab.metrics.entailment import Entailment
from sumlab.metrics.faithfulness.by_sentence import passages
from sumlab.metrics.faithfulness.claims import Claim
from sumlab.metrics.faithfulness.evidence import WITH_A_WRONG_NUMBER
from sumlab.metrics.faithfulness.signs import Signs, signs_of
from sumlab.text.language import language

Verdict = Literal["supported", "doubtful", "no-evidence", "no-paper"]
Kind = Literal["citation", "summary"]


class Terms(NamedTuple):
    """Of a logistic regression: either a claim's values, or their weights."""

    constant: float = 0
    cover: float = 0
    gain: float = 0
    missing_names: float = 0
    # One of several papers is asked only for the share that fits it best, so it must fit well.
    missing_of_a_share: float = 0
    entailment: float = 0


# By the kind of claim, and by whether a model reads the evidence. A citation paraphrases more
# freely than a summary does. `python -m benchmarks.citations fit` gives these, without a test set.
WEIGHTS: dict[tuple[Kind, bool], Terms] = {
    ("citation", False): Terms(-0.66, cover=2.12, missing_of_a_share=-1.66),
    ("citation", True): Terms(-0.76, cover=2.12, missing_of_a_share=-1.66, entailment=0.05),
    ("summary", False): Terms(-1.82, cover=2.61, gain=1.77, missing_names=-1.54),
    ("summary", True): Terms(-1.48, cover=2.61, gain=1.77, missing_names=-1.54, entailment=0.15),
}
SUPPORTED_FROM = 0.5
LEAST_COVER = 0.28  # with less, a claim that is not supported has no evidence
_CONTRADICTED_FROM = 0.9
_SUREST = 0.001  # a model's probability is kept this far from 0 and 1


class Judged(NamedTuple):
    verdict: Verdict
    score: float  # from 0 to 1; it orders claims, and is no probability
    signs: Signs


def judge_claims(
    pairs: Sequence[tuple[Claim, Document]], code: str, model: Entailment | None = None
) -> list[Judged]:
    """Each claim comes with the text that should bear it out."""
    found = [signs_of(claim, passages(source), language(code)) for claim, source in pairs]
    if model:
        found = read_by(model, found)
    return [verdict_on(claim, signs) for (claim, _), signs in zip(pairs, found, strict=True)]


def read_by(model: Entailment, found: Sequence[Signs]) -> list[Signs]:
    """Without evidence, or with the very sentence, the model is not asked."""
    asked = [(each.premise, each.claim) for each in found if each.evidence and not each.is_copied]
    entailed = dict(zip(asked, model.chances(asked), strict=True))
    against = zip(asked, model.contradictions(asked), strict=True)
    denied = {pair for pair, chance in against if chance > _CONTRADICTED_FROM}
    return [
        each._replace(
            entailment=entailed.get((each.premise, each.claim)),
            # A model also takes a text on another subject for a contradiction.
            is_denied=each.is_denied
            or (each.cover >= LEAST_COVER and (each.premise, each.claim) in denied),
        )
        for each in found
    ]


def terms_of(claim: Claim, signs: Signs) -> Terms:
    chance = 0.5 if signs.entailment is None else min(max(signs.entailment, _SUREST), 1 - _SUREST)
    return Terms(
        constant=1,
        cover=signs.cover,
        gain=signs.gain,
        missing_names=math.log1p(signs.missing_names),
        missing_of_a_share=signs.missing if claim.papers > 1 else 0,
        entailment=math.log(chance / (1 - chance)),
    )


def verdict_on(claim: Claim, signs: Signs) -> Judged:
    if signs.is_copied:
        return Judged("supported", 1.0, signs)
    if not signs.evidence:
        return Judged("no-evidence", 0.0, signs)
    weights = WEIGHTS["citation" if claim.papers else "summary", signs.entailment is not None]
    log_odds = sum(w * term for w, term in zip(weights, terms_of(claim, signs), strict=True))
    score = 1 / (1 + math.exp(-log_odds))
    if signs.wrong_numbers or signs.is_denied:  # however many of its words are right
        score *= WITH_A_WRONG_NUMBER
    if score >= SUPPORTED_FROM or signs.cover >= LEAST_COVER:
        return Judged(
            "supported" if score >= SUPPORTED_FROM else "doubtful", round(score, 6), signs
        )
    # The score falls to 0 with the evidence, so that these come before the doubtful ones.
    return Judged("no-evidence", round(score * max(signs.cover, 0), 6), signs)
