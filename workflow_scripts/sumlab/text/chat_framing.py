"""The lines with which a chat model frames a summary, such as `Here is a summary:`."""

import re

from sumlab.text.language import language, words

# A line that has only such words, beside stop words, says nothing of the source.
_NAMES_OF_PARTS = """
    summary summaries summarize summarise summarized summarised summarizing overview recap synopsis
    tl tldr abstract points takeaways highlights findings background introduction methods results
    conclusion conclusions zusammenfassung résumé resumen resumo riassunto samenvatting sammendrag
    sammanfattning streszczenie özet резюме"""
_COURTESIES = "sure certainly okay ok course absolutely hope helps know like need"
_OTHERS = """
    here s d dr below following follows key main core brief briefly short concise quick one sentence
    sentences paragraph word words bullet text article passage document paper story source provided
    given based solely information covering pieces described requested please let want help happy
    further additional anything else details detail questions longer shorter version
    voici aquí kurze"""
_ANNOUNCEMENT = re.compile(
    r"\W*(?:\w+[!,.] )?(?:here|below|the following|this)(?:['’]s| is| are) (?:[\w-]+ ){0,5}"
    r"(?:summary|overview|points|takeaways)\b[^:]{0,150}:\W*",
    re.IGNORECASE,
)
_LABEL = re.compile(r"[^:]{2,200}:[*_]*\s+")
_LIST_NUMBER = re.compile(r"\A(?:\d{1,2}[.)]|[-*•]) ")
_LENGTH = re.compile(r"\b\d+[ -](?=words?|sentences?|bullet|key|main)")


def claim_in(line: str, code: str) -> str:
    """What a line says of its source, without a list's number or a label such as `Summary:`. It is
    "" for a line that only frames the summary."""
    line = _LIST_NUMBER.sub("", line)
    if _only_frames(line, code):
        return ""
    label = _LABEL.match(line)
    return line[label.end() :] if label and _only_frames(label[0], code) else line


def _only_frames(text: str, code: str) -> bool:
    if _ANNOUNCEMENT.fullmatch(text):
        return True
    found = set(words(_LENGTH.sub("", text)))
    telling = {*_NAMES_OF_PARTS.split(), *_COURTESIES.split()}
    others = found - telling - {*_OTHERS.split()} - language(code).stopwords
    # `The results did not help.` has no other words either, but is a whole sentence.
    is_a_label = not text.rstrip("*_ ").endswith(".")
    is_to_the_reader = bool(found & {"here", "you", "me", "hope", "sure", "certainly", "okay"})
    return not others and bool(found & telling) and (is_a_label or is_to_the_reader)
