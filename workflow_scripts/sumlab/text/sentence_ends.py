"""Where scholarly text ends a sentence and sentencex does not, or the other way round."""

import re

from sumlab.text.wrapping import starts_in_lower_case

_CONTEXT = 16  # characters before a full stop
_BEFORE_A_NUMBER = (
    "et al.", "Eq.", "Eqs.", "Eqn.", "Eqns.", "Fig.", "Figs.", "Sec.", "Secs.", "Sect.", "Tab.",
    "Tabs.", "Ref.", "Refs.", "Thm.", "Ch.", "Chap.", "App.", "Alg.", "Vol.", "No.", "Nos.", "pp.",
)  # fmt: skip
_NEVER_LAST = ("e.g.", "i.e.", "cf.", "Cf.", "vs.", "viz.", "resp.", "approx.", "ca.", "w.r.t.")
_ABBREVIATIONS = _BEFORE_A_NUMBER + _NEVER_LAST
_ABBREVIATION = re.compile(
    rf"\b(?:(?:{'|'.join(map(re.escape, _BEFORE_A_NUMBER))})\s*[\[(\d]"
    rf"|(?:{'|'.join(map(re.escape, _NEVER_LAST))})\s*\S)$"
)
# These languages write an ordinal with a full stop, mostly after an article.
_BEFORE_AN_ORDINAL = {
    "de": r"[aiu]m|[vz][ou][mr]|beim|[ai]ns|d(?:e[mnrs]|ie|as)|(?:[dms]?ein|ihr|unser|jed)(?:e.?)?",
    "da": r"den|det|sin|sit|hver",
    "no": r"den|det|sin|sitt|hver",
}
_ORDINAL = {
    code: re.compile(
        rf"(?:\b(?:{words})|\d\. ?(?:und|oder|bis|og|til|[,/–-])) ?\d{{1,3}}\. $", re.I
    )
    for code, words in _BEFORE_AN_ORDINAL.items()
}

# sentencex takes units, acronyms, single letters and some words for abbreviations or initials.
_UNITS = (
    r"h|hrs?|mins?|secs?|ms|s|d|yrs?|[kcmµμn]?m|[kmµμn]?[gLlM]|Hz|[kM]?Pa|[KVWJN]|[°◦] ?[CF]|ft|sq"
)
_NAMED_BY_A_LETTER = (
    "vitamin|hepatitis|protein|factor|type|group|class|grade|phase|stage|model|method|system|plan"
    "|site|set|case|condition|matrix|point|panel|figure|table|appendix|part|section|sample"
)
_SURELY_LAST = re.compile(
    rf"(?:\d ?(?:{_UNITS})|\b(?i:{_NAMED_BY_A_LETTER})s? [A-Z]| [abd-oq-uw-z]"
    r"|\w['’][a-z]{1,2}| (?:[Mm]ay|me|no|ok|art|fed|ill|miss|ore)"
    r"| (?!MRS?\.|MS\.|DR\.|ST\.|FIG\.)[A-Z]{2,5})\. $"
)
# Words that open sentences and are nobody's surname, and endings that surnames seldom have.
_OPENERS = """
    a about after all also although an and another any as at because before both but by during
    each every finally first for from further furthermore given hence here his her how however i if
    in instead it its many moreover most neither next none not note now of on once one only or other
    our second several since so some such that the their then there therefore these they this those
    though through thus to two under unlike until we what when where whereas which while why with
    without yet you analysis code costs data errors experiments figure growth methods models
    patients results samples scores speed studies table tests users values"""
_OF_FEW_SURNAMES = re.compile(
    r"[A-Z][a-z]{2,}(?:[ae]cy|ency|[st]ions?|ments?|ness|it(?:y|ies)|[ae]nces?|isms?|ology|ures?"
    r"|[aeu]lly|[st]ely|vely|[nc]tly|usly|[ai]bly"
    r"|(?:[iy][sz]|at|us|in|il|s)ing|ated|ized|ical|ional)"
)
# After these, a capital letter is the name of a thing rather than the initial of a person.
_BEFORE_A_THING = re.compile(
    r"(?:\b(?:(?:written|implemented|coded|programmed|rewritten) in|(?:ported|compiled) to)"
    r"|[=<>≤≥∈]) [A-Z]\. $|\bin [CR]\. $"
)
_BEFORE_A_NAME = re.compile(
    r"(?:\b(?:by|to|with|from|and|thanks?|said|says|[A-Z]\w*\.?)|[,;&]) [A-Z]\. $"
)
_MORE_OF_A_NAME = re.compile(r"[A-Z](?:\.| [A-Z][a-z])|[A-Z][a-z]{1,4}\. [A-Z][a-z]*\.")
_LONE_CAPITAL = re.compile(r"(?<=\s)[A-Z]\. $")
_STOP_AND_CAPITAL = re.compile(r"\. (?=[A-Z])")


def corrected_ends(line: str, found: set[int], language: str) -> list[int]:
    """Each end is the place where the next sentence starts."""
    if language == "en":
        unsure = {match.end() for match in _STOP_AND_CAPITAL.finditer(line)} - found
        found = found | {end for end in unsure if _is_missed(line, end)}
    has_capitals = bool(found) and not line.islower()
    return [end for end in sorted(found) if not _goes_on(line, end, language, has_capitals)]


def _is_missed(line: str, end: int) -> bool:
    before = line[max(end - _CONTEXT, 0) : end]
    is_in_brackets = before.count("(") > before.count(")")
    if is_in_brackets:
        return False
    return bool(_SURELY_LAST.search(before)) or _is_no_initial(line, end)


def _is_no_initial(line: str, end: int) -> bool:
    """Whether a lone capital ends its sentence, as in `It is written in C. Accuracy rises`."""
    before = line[max(end - 2 * _CONTEXT, 0) : end]
    if not _LONE_CAPITAL.search(before) or _MORE_OF_A_NAME.match(line, end):
        return False
    next_word = line[end : end + 30].partition(" ")[0].rstrip(",:")
    if _BEFORE_A_THING.search(before) or opens_a_sentence(next_word):
        return True
    return bool(_OF_FEW_SURNAMES.fullmatch(next_word)) and not _BEFORE_A_NAME.search(before)


def opens_a_sentence(word: str) -> bool:
    """Whether an English word has its capital only because it comes first, and is no name."""
    return word.lower().rstrip(",:") in _OPENERS.split() and word == word.capitalize()


def _goes_on(line: str, end: int, language: str, has_capitals: bool) -> bool:
    before, after = line[max(end - _CONTEXT, 0) : end], line[end : end + 2]
    return bool(
        after[:1] in ",;."
        or (has_capitals and starts_in_lower_case(after))
        or (before.rstrip().endswith(_ABBREVIATIONS) and _ABBREVIATION.search(before + after[:1]))
        or (language in _ORDINAL and _ORDINAL[language].search(before))
    )
