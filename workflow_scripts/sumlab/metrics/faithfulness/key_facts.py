"""Whether a summary states a key fact. The fact is the claim, and the summary its source."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, islice

from sumlab.metrics.faithfulness.claims import Claim
from sumlab.metrics.faithfulness.inference import Inference
from sumlab.metrics.faithfulness.new_words import is_content, words_in
from sumlab.metrics.faithfulness.signs import Signs, signs_of
from sumlab.metrics.faithfulness.verdicts import LEFT_OF_AN_ERROR, read_by
from sumlab.text.language import Language, language

# For signatures. It counts the versions of these rules.
RULES = "facts:1"
# These were chosen on half of REALSumm. With the first share of its words a fact counts nothing,
# and with the second it counts fully.
NOT_STATED, WHOLLY_STATED = 0.2, 0.9
SHARE_OF_THE_MODEL = 0.5
STATED_FROM = 0.5  # a fact with a lower score is listed as omitted


def facts_in(cell: object, where: str, code: str) -> list[str]:
    """A list of facts, or a text with a fact in each line or sentence."""
    from sumlab.reading.in_memory import is_missing
    from sumlab.reading.records import texts
    from sumlab.text.markdown_marks import without_marks
    from sumlab.text.sentences import split_sentences

    facts = [] if is_missing(cell) else texts(list(cell) if type(cell) is tuple else cell, where)
    if isinstance(cell, str) and facts == [cell]:
        lines = without_marks(cell).strip().splitlines()
        facts = lines if lines[1:] else split_sentences(" ".join(lines), code)
    return [" ".join(fact.split()) for fact in facts if language(code).words(fact)]


def scores_of(
    asked: Sequence[tuple[Sequence[str], Sequence[str]]], code: str, model: Inference | None
) -> list[list[float]]:
    """For each pair of a list of facts and a summary's sentences, a score from 0 to 1 a fact."""
    own = language(code)
    found, by_words = list[Signs](), list[float]()
    for facts, sentences in asked:
        # A word that most of the facts have, such as their subject's name, tells none of them.
        spread = Counter(chain.from_iterable(set(_terms(fact, own).values()) for fact in facts))
        for fact in facts:
            found.append(signs_of(Claim(fact), tuple(sentences), own))
            by_words.append(_by_words(found[-1], spread, own))
    scores = by_words
    if model:
        # Where the words rule a fact out, the model is not asked.
        doubtful = [signs for signs, score in zip(found, by_words, strict=True) if score]
        read = iter(read_by(model, doubtful))
        scores = [score and _with_the_model(score, next(read)) for score in by_words]
    remaining = iter(scores)
    return [list(islice(remaining, len(facts))) for facts, _ in asked]


def _by_words(signs: Signs, spread: Mapping[str, int], own: Language) -> float:
    if signs.is_copied or not signs.evidence:
        return float(signs.is_copied)
    terms, spans = _terms(signs.claim, own), [range(*each[:2]) for each in signs.unsupported]
    found = {term for start, term in terms.items() if not any(start in span for span in spans)}
    weights = {term: 1 / spread[term] for term in terms.values()}
    share = sum(weights[term] for term in sorted(found)) / (sum(weights.values()) or 1)
    score = min(max((share - NOT_STATED) / (WHOLLY_STATED - NOT_STATED), 0), 1)
    return score * LEFT_OF_AN_ERROR if signs.wrong_numbers or signs.is_denied else score


def _terms(fact: str, own: Language) -> dict[int, str]:
    """The stems of its content words, by where each starts."""
    return {
        start: own.stem(word)
        for start, end, is_name in words_in(fact)
        for word in own.words(fact[start:end])
        if is_content(word, is_name, own)
    }


def _with_the_model(by_words: float, signs: Signs) -> float:
    by_model = signs.answer.entailment if signs.answer else by_words
    return (1 - SHARE_OF_THE_MODEL) * by_words + SHARE_OF_THE_MODEL * by_model
