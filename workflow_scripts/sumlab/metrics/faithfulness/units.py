"""The units and currencies that may stand beside a number, each under one name."""

import re
from functools import cache

_PREFIXES = {
    "": "", "n": "nano", "μ": "micro", "m": "milli", "c": "centi", "d": "deci", "k": "kilo",
    "M": "mega", "G": "giga", "T": "tera",
}  # fmt: skip
# These take a prefix. Each has its symbol, and then its names.
_METRIC = (
    "g gram gramme", "m metre meter", "L litre liter", "s second", "mol mole", "M molar",
    "Hz hertz", "W watt", "Wh", "V volt", "A amp ampere", "J joule", "N newton", "Pa pascal",
    "B byte", "bit", "eV", "Ω ohm", "cal calorie", "Gy", "Sv", "Bq", "bp", "Da dalton", "t tonne",
)  # fmt: skip
_OTHERS = {
    "%": "%, percent, per cent, pct, prozent, procent, prosent, pour cent, por ciento",
    "‰": "‰, per mille",
    "pp": "percentage point, percent point, % point",
    "×": "fold, times",
    "s": "sec", "min": "min, minute", "h": "h, hr, hour", "day": "day", "week": "wk, week",
    "month": "month", "year": "yr, year", "decade": "decade", "century": "century, centuries",
    "°C": "°C, ° C, ºC, ℃, degrees C, degree Celsius, degrees Celsius, Celsius",
    "°F": "°F, ° F, ºF, ℉, degrees F, degree Fahrenheit, degrees Fahrenheit, Fahrenheit",
    "°": "°, degree", "K": "kelvin",
    "in": "inch, inches", "ft": "ft, foot, feet", "yd": "yd, yard", "mi": "mi, mile",
    "lb": "lb", "oz": "oz, ounce", "t": "ton", "kg": "kilo", "gal": "gal, gallon", "acre": "acre",
    "ha": "ha, hectare", "μg": "mcg, ug", "μm": "micron, um", "pg": "pg", "mL": "cc",
    "mi/h": "mph", "km/h": "kph, kmh", "IU": "IU", "ppm": "ppm", "ppb": "ppb", "rpm": "rpm",
    "mmHg": "mmHg, mm Hg", "dB": "dB, decibel", "bar": "bar", "atm": "atm", "psi": "psi",
    "$": "$, US$, USD, dollar, US dollar", "€": "€, EUR, euro", "£": "£, GBP, pounds sterling",
    "¥": "¥, JPY, yen", "CNY": "CNY, RMB, yuan", "₹": "₹, INR, Rs, Rs., rupee", "¢": "¢, cent",
    "CAD": "C$, CAD", "AUD": "A$, AUD", "NZD": "NZ$, NZD", "HKD": "HK$, HKD", "BRL": "R$, BRL",
    "CHF": "CHF, franc", "₩": "₩, KRW", "₽": "₽, RUB, rouble, ruble", "SEK": "SEK", "NOK": "NOK",
    "DKK": "DKK", "pound": "pound",
}  # fmt: skip
_MEANINGS = {"pound": ("£", "lb"), "°": ("°", "°C", "°F")}
_SIGNS_OF_MONEY = "$€£¥₹₩₽₺₪₦₱₫฿₿"
CURRENCY = (
    rf"(?:\b(?:US|NZ|HK|[CAR]))?[{_SIGNS_OF_MONEY}]"
    r"|\b(?:USD|EUR|GBP|JPY|CNY|RMB|INR|CAD|AUD|NZD|HKD|BRL|CHF|KRW|RUB|SEK|NOK|DKK|Rs\.?)"
)
PERIODS = ("day", "week", "month", "year")
_POWERS = {"²": "²", "2": "²", "^2": "²", "³": "³", "3": "³", "^3": "³"}
_WORD = re.compile(r"[^\W\d_²³]+")
_CANDIDATE = re.compile(rf"(?:[°º] ?[CF]\b|[%‰°℃℉¢{_SIGNS_OF_MONEY}]|{_WORD.pattern})")
_AREA = re.compile(r"(square|sq\.?|cubic) ")
_POWER = re.compile(r"\^?[23](?!\d)|[²³]")
# `a second` and `a bit` are seldom units.
_PER = re.compile(r" ?/ ?| per | (?:an?|each|every) (?!second|bit)")
_INVERSE = re.compile(r"(?:⁻¹|\^?[-−]1)(?!\d)")


def meanings(unit: str) -> tuple[str, ...]:
    """Pounds may be money or weight."""
    return _MEANINGS.get(unit, (unit,))


def currency(written: str) -> str:
    return _named(written) or written


def unit_at(text: str, start: int) -> tuple[str, int]:
    """The unit that starts here, such as `mg/kg`, and where it ends. It is "" if there is none."""
    unit, end = _simple_unit_at(text, start)
    while unit:
        per = _PER.match(text, end)
        below, after = _simple_unit_at(text, per.end() if per else end + 1)
        inverse = None if per else _INVERSE.match(text, after)  # as in `mg kg⁻¹`
        if not below or not (per or inverse):
            break
        unit, end = f"{unit}/{below}", inverse.end() if inverse else after
    return unit, end


def units_in(text: str) -> set[str]:
    """All that a text names anywhere, as the head of a table does."""
    return {unit_at(text, found.start())[0] for found in _CANDIDATE.finditer(text)} - {""}


def _simple_unit_at(text: str, start: int) -> tuple[str, int]:
    area = _AREA.match(text, start)
    if not (first := _CANDIDATE.match(text, area.end() if area else start)):
        return "", start
    second = _WORD.match(text, first.end() + 1) if text.startswith(" ", first.end()) else None
    for end in [each.end() for each in (second, first) if each]:  # a name may have two words
        if unit := _named(text[first.start() : end]):
            if area:
                return unit + ("³" if area[1] == "cubic" else "²"), end
            power = _POWER.match(text, end) if unit.endswith(("m", "ft", "s")) else None
            return (unit + _POWERS[power[0]], power.end()) if power else (unit, end)
    return "", start


def _named(written: str) -> str:
    """The case of a symbol counts, since mW is not MW. That of a name does not, nor its plural."""
    symbols, names = _tables()
    name = written.casefold()
    singular = name.removesuffix("s") if name != "has" else ""  # which is no plural of ha
    return symbols.get(written.replace("µ", "μ")) or names.get(name) or names.get(singular, "")


@cache
def _tables() -> tuple[dict[str, str], dict[str, str]]:
    symbols, names = {"K": "K", "KB": "kB"}, dict[str, str]()
    for base, *words in map(str.split, _METRIC):
        for prefix, spelt in _PREFIXES.items():
            symbols[prefix + base] = prefix + base
            symbols[f"{prefix}l"] = f"{prefix}L"
            names |= {spelt + word: prefix + base for word in words}
    for unit, spellings in _OTHERS.items():
        names |= dict.fromkeys(spellings.casefold().split(", "), unit)
    return symbols, names
