"""Whether an English passage says the opposite of a claim, in nearly the claim's words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sumlab.text.language import Language

_DENIAL = re.compile(r"\b(?:not(?! only)|no|never|cannot|neither|nor|fail(?:s|ed)? to)\b|n['’]t\b")
_NEARLY_ALL = 0.6


def is_denied_by(claim: str, found: Sequence[str], language: Language) -> bool:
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
