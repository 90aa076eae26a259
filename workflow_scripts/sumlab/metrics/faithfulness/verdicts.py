"""One verdict on a claim, be it a manuscript's citation, a citance or a summary's sentence."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from sumlab.core.documents import Aside, Document
from sumlab.metrics.faithfulness.claims import Claim
from sumlab.metrics.faithfulness.inference import Inference
from sumlab.metrics.faithfulness.signs import Signs, signs_of
from sumlab.text.language import language

Verdict = Literal["supported", "doubtful", "no-evidence", "no-paper"]
Kind = Literal["citation", "summary"]


class Terms(NamedTuple):
    """Of a logistic regression: either a claim's values, or their weights."""

    constant: float = 0
    cover: float = 0
    missing: float = 0
    # One of several papers is asked only for the share that fits it best, so it must fit well.
    missing_of_a_share: float = 0
    new_names: float = 0
    phrases: float = 0
    entailment: float = 0
    margin: float = 0


# By the kind of claim, and by whether a model reads the evidence. A citation paraphrases more
# freely than a summary does. The task `fit` of benchmarks/citations.py and of
# benchmarks/faithfulness.py gives these, without a test set.
WEIGHTS: dict[tuple[Kind, bool], Terms] = {
    ("citation", False): Terms(-0.66, cover=2.12, missing_of_a_share=-1.66),
    ("citation", True): Terms(-0.76, cover=2.12, missing_of_a_share=-1.66, entailment=0.05),
    ("summary", False): Terms(-0.1, missing=-1.22, new_names=-1.91, phrases=0.66),
    ("summary", True): Terms(-1.0, missing=-1.84, new_names=-1.34, phrases=0.6, margin=0.36),
}
# What is left of a score where a number is wrong or the source denies the claim.
LEFT_OF_AN_ERROR = 0.4
# A summary's score is the power mean of its sentences' with this exponent. The smaller it is, the
# more one bad sentence counts.
JOINING_POWER = 0.25
# The least score of a claim that is supported.
SUPPORTED_FROM: dict[tuple[Kind, bool], float] = {
    ("citation", False): 0.5,
    ("citation", True): 0.5,
    ("summary", False): 0.3,
    ("summary", True): 0.2,
}
LEAST_COVER = 0.28  # with less, a claim has no evidence, unless a model finds it supported
_CONTRADICTED_FROM = 0.9
_SUREST = 0.001  # a model's probability is kept this far from 0 and 1


class Judged(NamedTuple):
    verdict: Verdict
    score: float  # from 0 to 1; it orders claims, and is no probability
    signs: Signs


def asides_of(source: Document) -> list[Aside]:
    """A corpus that comes in sentences has no asides, but its sections have headings."""
    names = filter(None, dict.fromkeys(source.sections))
    return source.asides or [Aside("heading", name) for name in names]


def passages(source: Document) -> tuple[str, ...]:
    """All that can be evidence: the sentences, under their own numbers, and then the asides."""
    return (*source.sentences, *(aside.text for aside in asides_of(source)))


def judge_claims(
    pairs: Sequence[tuple[Claim, Document]], code: str, model: Inference | None = None
) -> list[Judged]:
    """Each claim comes with the text that should bear it out."""
    found = [signs_of(claim, passages(source), language(code)) for claim, source in pairs]
    if model:
        found = read_by(model, found)
    return [verdict_on(claim, signs) for (claim, _), signs in zip(pairs, found, strict=True)]


def read_by(model: Inference, found: Sequence[Signs]) -> list[Signs]:
    """Without evidence, or with the very sentence, the model is not asked."""
    asked = [(each.premise, each.claim) for each in found if each.evidence and not each.is_copied]
    answers = dict(zip(asked, model.answers(asked), strict=True))
    return [each._replace(answer=answers.get((each.premise, each.claim))) for each in found]


def terms_of(claim: Claim, signs: Signs) -> Terms:
    chance, _, margin = signs.answer or (0.5, 0, 0)
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return Terms(
        constant=1,
        cover=signs.cover,
        missing=signs.missing,
        missing_of_a_share=signs.missing if claim.papers > 1 else 0,
        new_names=math.log1p(sum(each.kind == "name" for each in signs.unsupported)),
        # Shared phrases say little of a paraphrase, and much where nearly all of them are shared.
        phrases=-math.log(1.01 - signs.phrases),
        entailment=math.log(chance / (1 - chance)),
        margin=margin,
    )


def is_denied(claim: Claim, signs: Signs) -> bool:
    """For a summary's sentence, the model's doubt is weighed instead."""
    is_contradicted = signs.answer is not None and signs.answer.contradiction > _CONTRADICTED_FROM
    # A model also takes a text on another subject for a contradiction.
    is_on_the_subject = signs.cover >= LEAST_COVER
    return signs.is_denied or (claim.papers > 0 and is_contradicted and is_on_the_subject)


def verdict_on(claim: Claim, signs: Signs) -> Judged:
    if signs.is_copied:
        return Judged("supported", 1.0, signs)
    if not signs.evidence:
        return Judged("no-evidence", 0.0, signs)
    key: tuple[Kind, bool] = "citation" if claim.papers else "summary", signs.answer is not None
    log_odds = sum(w * term for w, term in zip(WEIGHTS[key], terms_of(claim, signs), strict=True))
    score, signs = 1 / (1 + math.exp(-log_odds)), signs._replace(is_denied=is_denied(claim, signs))
    if signs.wrong_numbers or signs.is_denied:  # however many of its words are right
        score *= LEFT_OF_AN_ERROR
    elif score >= SUPPORTED_FROM[key] and (signs.answer or signs.cover >= LEAST_COVER):
        return Judged("supported", round(score, 6), signs)
    if signs.cover >= LEAST_COVER:
        return Judged("doubtful", round(score, 6), signs)
    # In a list of citations, these must come before the doubtful ones.
    score *= max(signs.cover, 0) if claim.papers else 1
    return Judged("no-evidence", round(score, 6), signs)


def joined_score(scores: Sequence[float], power: float = JOINING_POWER) -> float:
    """Of a summary, from its sentences'. An empty one gets 0, so that silence cannot win."""
    return round(fmean(score**power for score in scores) ** (1 / power), 6) if scores else 0
