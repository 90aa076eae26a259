"""Whether an English passage says the opposite of a claim, in nearly the claim's words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sumlab.text.language import Language

_DENIAL = re.compile(r"\b(?:not(?! only)|no|never|cannot|neither|nor|fail(?:s|ed)? to)\b|n['’]t\b")
_NEARLY_ALL = 0.6
# `did not rise` denies `rose`, but no stemmer knows that. Each verb is followed by its past forms.
_IRREGULAR_VERBS = """
    arise arose arisen, awake awoke, bear bore borne, beat beaten, become became,
    begin began begun, bend bent, bind bound, bite bitten, bleed bled, blow blew blown,
    break broke broken, breed bred, bring brought, build built, burn burnt, buy bought,
    catch caught, choose chose chosen, come came, deal dealt, die died, dig dug, draw drew drawn,
    drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt,
    fight fought, find found, flee fled, fly flew flown, forbid forbade forbidden,
    forget forgot forgotten, forgive forgave forgiven, freeze froze frozen, get got gotten,
    give gave given, go went gone, grow grew grown, hang hung, hear heard, hide hid hidden,
    hold held, keep kept, know knew known, lay laid, lead led, learn learnt, leave left, lend lent,
    lose lost, make made, mean meant, meet met, mislead misled, outgrow outgrew,
    overcome overcame, overtake overtook overtaken, pay paid, rebuild rebuilt, ride rode ridden,
    ring rang rung, rise rose risen, run ran, say said, see saw seen, seek sought, sell sold,
    send sent, shake shook shaken, shoot shot, show shown, shrink shrank shrunk, sing sang sung,
    sink sank sunk, sit sat, sleep slept, slide slid, speak spoke spoken, spend spent,
    stand stood, steal stole stolen, stick stuck, strike struck, swear swore sworn,
    swim swam swum, take took taken, teach taught, tear tore torn, tell told, think thought,
    throw threw thrown, undergo underwent undergone, understand understood,
    undertake undertook undertaken, uphold upheld, wake woke woken, wear wore worn, win won,
    withdraw withdrew withdrawn, withhold withheld, withstand withstood, write wrote written
"""
_PRESENT = {
    past: verb for verb, *forms in map(str.split, _IRREGULAR_VERBS.split(",")) for past in forms
}
_WORD = re.compile(r"[a-z'’]+")


def is_denied_by(claim: str, found: Sequence[str], language: Language) -> bool:
    claim, *found = map(_in_the_present, [claim, *found])
    terms = set(language.terms(claim))
    close = [p for p in found if len(terms & set(language.terms(p))) >= _NEARLY_ALL * len(terms)]

    def differs(passage: str) -> bool:
        ours, theirs = _denied_terms(claim, language), _denied_terms(passage, language)
        shared = terms & set(language.terms(passage))
        return not (ours and theirs) and bool((ours | theirs) & shared)

    return bool(close) and all(map(differs, close))


def _in_the_present(text: str) -> str:
    return _WORD.sub(lambda word: _PRESENT.get(word[0], word[0]), text.casefold())


def _denied_terms(text: str, language: Language) -> set[str]:
    """The first term after each `not`."""
    pieces = pairwise(_DENIAL.split(text))
    return {term for _, after in pieces for term in language.terms(after)[:1]}
