"""A summary without what a chat model puts around it: reasoning, a preamble, a closing offer, and
Markdown's marks. A text that has none of these comes back as it is.

The rules ask for a chat model's set phrases, since a word too few is as wrong as a word too many.
`Background:` and `The article says that` belong to their summaries.
"""

import re
from typing import NamedTuple

from sumlab.text.markdown_marks import without_marks
from sumlab.text.reasoning import without_reasoning

# For signatures. It counts the versions of these rules.
CLEANER = "clean:chat#1"
# Ends a sentence that counts summaries.
WERE_CLEANED = (
    "had a chat model's reasoning, preamble, closing offer or Markdown marks, which were removed"
)

_SUMMARY = (
    r"(?:summary|summari[sz]ed version|tl;? ?dr|recap|synopsis|(?:key|main) (?:points|takeaways)"
    r"|zusammenfassung|résumé|resumen|resumo|riassunto|samenvatting|sammendrag|sammanfattning"
    r"|streszczenie|özet|резюме|摘要|总结|要約|요약)"
)
_ADJECTIVES = r"(?:(?:a|the|brief|short|concise|quick|final|executive|\w+-(?:word|sentence)),? )*"
_COURTESY = r"(?:sure(?: thing)?|certainly|of course|absolutely|okay|ok|alright|got it|no problem)"
_WILLING = r"(?:i'd be|i would be|i'm|i am) (?:happy|glad) to|i can|i'll|i will|let me|let's"
_IN_A_SENTENCE = r"(?:[^:.!?\n]|(?<=\b\w)\.|\.(?=\S))"  # a full stop may be an abbreviation's
_PREAMBLES = [
    # Sure! I'd be happy to help. Based on the text, here is a short summary of the article:
    rf"(?:{_COURTESY}[!,.]\s*)?"
    rf"(?:(?:{_WILLING}) (?:help|summari[sz]e){_IN_A_SENTENCE}{{0,80}}[!.]\s*)?"
    rf"(?:based on {_IN_A_SENTENCE}{{0,60}}, )?"
    r"(?:here(?:'s| is| are)|below (?:is|are)|the following (?:is|are)|voici|hier ist|aquí tienes) "
    rf"(?:[^\s.:!?]+ ){{0,6}}(?:{_SUMMARY}|overview(?= of the (?:article|text|passage|document)))\b"
    rf"(?:{_IN_A_SENTENCE}{{0,200}}:|{_IN_A_SENTENCE}{{0,200}}[.!]?(?=[ \t]*(?:\n|$))"
    r"|(?: of (?:the|this|your) \w+)?[.!](?= ))",
    # Sure, I can summarize that for you.
    rf"{_COURTESY}[!,.]\s*(?:{_WILLING}) (?:help|summari[sz]e|provide)"
    rf"{_IN_A_SENTENCE}{{0,120}}[!.:]",
    r"(?:sure|certainly|of course|absolutely)(?:!|[,.](?= here you go| here it is)[\w ]+[:.!])",
    # Summary (50 words):
    rf"{_ADJECTIVES}{_SUMMARY}(?: of (?:the|this) \w+)?(?: \(?(?:in |with )?\d+ words\)?)?"
    r" ?(?:[:：]|(?=\n\s*\S))",
    r"the \w+ can be summari[sz]ed (?:in \d+ words )?as follows:",
]
_PREAMBLE = re.compile(rf"\s*(?:{'|'.join(_PREAMBLES)})\s*".replace("'", "['’]"), re.IGNORECASE)

_FURTHER = (
    r"(?:summary|version|anything else|else you|more (?:details?|information|concise)|further"
    r"|additional|questions|changes|adjust|shorte[nr]|longer|expand|elaborate|clarif|you'd like)"
)
_CLOSINGS = [
    r"(?:i )?hope (?:this|that|the) (?:summary )?(?:helps|(?:is|was) (?:helpful|useful))[^.!?\n]*",
    r"(?:(?:please |just )?(?:let me know|feel free to (?:ask|let me know|reach out))"
    rf"|would you like|do you (?:want|need)|shall i|want me to|is there)"
    rf"[^.!?\n]*{_FURTHER}[^.!?\n]*",
    r"(?:would you like|do you want) me to [^.!?\n]*",
    r"(?:if|should) you[^.!?\n]*(?:let me know|feel free to ask|just ask|i can|happy to)[^.!?\n]*",
    r"[(\[]?(?:word count: ?\d+(?: words)?|(?<=[(\[])\d+ words)[)\]]?",
    r"\(?note: (?:the|this) (?:above )?summary[^\n]*",
]
# It starts a sentence. One within quotation marks is somebody's words, and stays.
_CLOSING = re.compile(
    rf"(?:(?<=[.!?)])\s+|\n\s*)(?:{'|'.join(_CLOSINGS)})[.!?]*(?<![\"”'])[\s☺😊🙂]*\Z",
    re.IGNORECASE,
)
_LONGEST_CLOSING = 300
_OF_A_CLOSING = ("you", "me know", "hope", "word", "note:", "feel free", "shall i", "else")


class Cleaned(NamedTuple):
    text: str
    removed: tuple[str, ...] = ()  # the reasoning, the preambles and the closings, in their order


def cleaned(given: str) -> Cleaned:
    answer = without_reasoning(given)
    opening = [] if answer == given else [given.rstrip().removesuffix(answer)]
    text, closing = without_marks(answer), list[str]()
    while found := _PREAMBLE.match(text):
        opening.append(found[0])
        text = text[found.end() :]
    while found := _closing_in(text):
        closing.insert(0, found[0])
        text = text[: found.start()]
    if text == given:
        return Cleaned(given)
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    return Cleaned(text, tuple(piece.strip() for piece in (*opening, *closing)))


def _closing_in(text: str) -> re.Match[str] | None:
    start = max(len(text) - _LONGEST_CLOSING, 0)
    ending = text[start:].lower()
    if not any(word in ending for word in _OF_A_CLOSING):  # far faster than the pattern
        return None
    found = _CLOSING.search(text, start)
    return found if found and text[: found.start()].strip() else None
