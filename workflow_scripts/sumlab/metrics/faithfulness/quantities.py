"""The numbers in a sentence, each with its sign, its comparison and its unit."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from sumlab.metrics.faithfulness import units
from sumlab.text.language import language

# These languages write 1,200.5. The others write 1.200,5 or 1 200,5.
_WITH_A_DECIMAL_POINT = "en zh ja ko hi bn ta te ur he th ms tl sw ga ar fa und".split()  # noqa: SIM905
_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELT = {word: k for k, word in enumerate(f"zero {_ONES} {_TEENS}".split())}
_SPELT |= {word: 10 * k for k, word in enumerate(_TENS.split(), 2)}
_SCALES = {
    "dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "million": 10**6, "m": 10**6,
    "mn": 10**6, "billion": 10**9, "b": 10**9, "bn": 10**9, "trillion": 10**12, "tn": 10**12,
}  # fmt: skip
_SCALE = re.compile(r"(?i)[ -]?(dozen|hundred|thousand|[mb]illion|trillion|bn|tn)\b")
_SHORT_SCALE = re.compile(r"(?i) ?(k|mn?|b)\b")
_POWER_OF_TEN = re.compile(
    r"(?: ?[x×*·] ?10|(?<=\b10))(?:(⁻?[⁰¹²³⁴-⁹]{1,2})|\^[({]?([-−]?\d\d?)[)}]?)"
    r"|[eE]([-−+]?\d\d?)\b"
)
# The words before a number that give its comparison. The last three are unsure: `over 5 years`
# may mean more than five, or just five.
_COMPARISONS = {
    "≤": "≤|⩽|<=|< =|at most|no more than|not more than|less than or equal to",
    "≥": "≥|⩾|>=|> =|at least|no (?:less|fewer) than|(?:more|greater) than or equal to",
    "≠": "≠|!=",
    "<": "<|&lt;|(?:less|fewer|lower|smaller|shorter|younger) than",
    ">": ">|&gt;|(?:more|greater|higher|larger|longer|older) than|in excess of|exceed(?:s|ed|ing)?",
    "≈": "[≈~∼≃]|about|around|approximately|approx\\.|roughly|nearly|almost|some|"
    "an estimated|circa",
    "over": "over|above",
    "under": "under|below",
    "up to": "up to",
}
_COMPARISON = "|".join(f"({words})" for words in _COMPARISONS.values())
# A hyphen that touches a word or a number is no minus, as in `COVID-19` and `5-10`.
_TOUCHING = "0-9A-Za-zÀ-ӿ%)"  # not \w, since Chinese has no spaces
_SIGN = (
    rf"(?<![{_TOUCHING}°-])[-–]|(?<![{_TOUCHING}])(?:− ?|\+(?! ?/))|\b(?:minus|negative) "
    r"|(?:±|\+ ?/ ?[-−]|√) ?"
)
_BEFORE = re.compile(
    rf"(?:(?:(?<![^\W\d])|(?=\W))(?i:{_COMPARISON}) ?)?"
    rf"(?P<sign>{_SIGN})?(?:(?P<currency>{units.CURRENCY}) ?(?P<inner>[-−])?)?\Z"
)
_LONGEST_BEFORE = 40  # characters
_BOUND_AFTER = re.compile(
    r" or (?:(more|higher|above|over|older)|less|fewer|lower|below|younger)\b"
)
_NO_UNIT = re.compile(
    r"(?<=\d)(?:st|nd|rd|th)\b|(?: - |[ -])years?(?: - |[ -])olds?\b| years of age\b|(?<=0)s\b"
)
_BEFORE_A_UNIT = re.compile(r" - |[\s-]")
_CITATION = re.compile(r"\[\d{1,3}(?: ?[,–-] ?\d{1,3})*\]")
_NEXT_WORD = re.compile(r"[ -]?([^\W\d_]+)")
_IN_ONE_SERIES = re.compile(r" ?[-–—,/]? ?(?:to|and|or)?[ -]?")


class Reading(NamedTuple):
    """One thing that a number may mean: `5m` is five metres or five million."""

    value: Fraction
    unit: str


class Quantity(NamedTuple):
    start: int
    end: int
    written: str
    readings: tuple[Reading, ...]  # the likeliest first
    step: Fraction  # the place of its last digit that is no trailing zero: 100 for 1,200
    operator: str  # ± or √, if it has one; a minus is in the value
    comparison: str  # = or a key of `_COMPARISONS`
    noun: str  # the content word after it, unless that is its unit


def quantities(text: str, code: str) -> list[Quantity]:
    """Finds digits in any language, and numbers in words in English."""
    found: list[Quantity] = []
    citations = [match.span() for match in _CITATION.finditer(text)] if "[" in text else []
    for number in _numbers(code).finditer(text):
        done = found[-1].end if found else 0
        if number.start() >= done and not any(a < number.start() < b for a, b in citations):
            found.append(_quantity(text, number, done, code))
    return _with_shared_units(text, found)


@cache
def _numbers(code: str) -> re.Pattern[str]:
    # Some tokenizers put spaces around the marks within a number.
    has_a_point = code in _WITH_A_DECIMAL_POINT
    group, point = ("(?:,| , )", r"(?:\.|(?<!\d{4}) \. )") if has_a_point else (r"\.", "[.,]")
    whole = rf"[1-9]\d{{0,2}}(?:(?:,\d\d)*{group}\d{{3}}|[\s'’]\d{{3}}){{1,6}}(?!\d)|\d{{1,30}}"
    digits = (
        r"(?<![A-Za-z\d])(?<!\d\.)(?:"
        r"(?<![\d/])(?:(?P<mixed>\d{1,3}) ?)??"
        r"(?P<part>(?<!\d)\d/[1-9]\d{0,2}(?![\d/]|\.\d)|[¼-¾⅐-⅞])"
        rf"|(?P<whole>{whole}|(?<![\w.)\]%])(?=\.\d))(?:{point}(?P<decimals>\d{{1,30}}))?)"
    )
    ones, tens = _ONES.replace(" ", "|"), _TENS.replace(" ", "|")
    below_100 = rf"(?:{tens})[ -](?:{ones})|{'|'.join(_SPELT)}"
    in_words = (
        rf"|\b(?P<words>(?i:(?:{ones}) hundred (?:and )?(?:{below_100})|{below_100}"
        r"|a(?= (?:dozen|hundred|thousand|[mb]illion)\b)))\b"
    )
    return re.compile(digits + in_words * (code == "en"))


def _quantity(text: str, number: re.Match[str], earliest: int, code: str) -> Quantity:
    value, step = _value(number)
    before = _BEFORE.search(text, max(number.start() - _LONGEST_BEFORE, earliest), number.start())
    assert before is not None
    names = [name for name, words in zip(_COMPARISONS, before.groups(), strict=False) if words]
    sign = (before["sign"] or before["inner"] or "+").strip()
    operator = "√" if sign == "√" else "±" if sign == "±" or "/" in sign else ""
    scale, end = _scale(text, number.end(), is_money=bool(before["currency"]))
    value *= scale if operator or sign == "+" else -scale
    unit, end = _unit(text, end, before["currency"] or "")
    readings = [Reading(value, meaning) for meaning in units.meanings(unit)]
    if unit in ("m", "M", "K", "B", "") and (short := _SHORT_SCALE.match(text, number.end())):
        readings += [Reading(value * _SCALES[short[1].lower()], "")] * (short[0][0] != " ")
    if bound := _BOUND_AFTER.match(text, end):
        names, end = ["≥" if bound[1] else "≤"], bound.end()
    following = None if unit and not before["currency"] else _NEXT_WORD.match(text, end)
    noun = following[1].casefold() if following else ""
    return Quantity(
        before.start(),
        end,
        text[before.start() : end],
        tuple(readings),
        step * scale,
        operator,
        names[0] if names else "=",
        "" if noun in language(code).stopwords else noun,
    )


def _value(number: re.Match[str]) -> tuple[Fraction, Fraction]:
    """The number as it is written, and the place of its last digit that counts."""
    if part := number["part"]:
        above, below = re.split("[/⁄]", unicodedata.normalize("NFKC", part))
        return int(number["mixed"] or 0) + Fraction(int(above), int(below)), Fraction(1, int(below))
    if words := number.groupdict().get("words"):
        whole, decimals = 0, ""
        for word in re.split("[ -]", words.casefold()):
            whole = whole * 100 if word == "hundred" else whole + _SPELT.get(word, word == "a")
    else:
        whole, decimals = int(re.sub(r"\D", "", number["whole"]) or 0), number["decimals"] or ""
    zeros = len(str(whole)) - len(str(whole).rstrip("0"))
    step = Fraction(10) ** (-len(decimals) if decimals else zeros)
    return whole + Fraction(int(decimals or 0), 10 ** len(decimals)), step


def _scale(text: str, end: int, is_money: bool) -> tuple[Fraction, int]:
    """The factor that follows a number, as in `2 million` and `2 × 10⁶`, and where it ends."""
    if power := _POWER_OF_TEN.match(text, end):
        written = unicodedata.normalize("NFKC", power[1] or power[2] or power[3])
        is_the_base = power[0][0] in "^⁻⁰¹²³⁴⁵⁶⁷⁸⁹"  # the 10 of 10⁶ has been counted already
        return Fraction(10) ** (int(written.replace("−", "-")) - is_the_base), power.end()
    scale = Fraction(1)
    while word := _SCALE.match(text, end) or (is_money and _SHORT_SCALE.match(text, end)):
        scale, end, is_money = scale * _SCALES[word[1].casefold()], word.end(), False
    return scale, end


def _unit(text: str, end: int, currency: str) -> tuple[str, int]:
    if currency:
        return units.currency(currency), end
    if suffix := _NO_UNIT.match(text, end):
        return "", suffix.end()
    gap = _BEFORE_A_UNIT.match(text, end)
    unit, after = units.unit_at(text, gap.end() if gap else end)
    # In `5 $6` and `in 2019 $6 was paid`, the sign belongs to the next number.
    is_the_next_ones = re.fullmatch(units.CURRENCY, text[end:after].strip()) and re.match(
        r" ?\d", text[after : after + 2]
    )
    return (unit, after) if unit and not is_the_next_ones else ("", end)


def _with_shared_units(text: str, found: list[Quantity]) -> list[Quantity]:
    """In `5 to 10 mg` and in `$5-10`, one unit may serve both numbers. So may `million`."""
    for later, earlier in pairwise(reversed(range(len(found)))):
        first, second = found[earlier], found[later]
        if _IN_ONE_SERIES.fullmatch(text, first.end, second.start):
            found[earlier], found[later] = _sharing(first, second), _sharing(second, first)
    return found


def _sharing(quantity: Quantity, other: Quantity) -> Quantity:
    own = quantity.readings[0]
    word = _SCALE.search(other.written) if not _SCALE.search(quantity.written) else None
    values = [own.value, own.value * _SCALES[word[1].casefold()]] if word else [own.value]
    shared = [Reading(value, own.unit or each.unit) for value in values for each in other.readings]
    return quantity._replace(readings=tuple(dict.fromkeys([*quantity.readings, *shared])))
