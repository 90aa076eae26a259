"""Reading which of two summaries a judge prefers. Only fixed forms are read, and never prose."""

import re

FIRST, TIE, SECOND = 1.0, 0.5, 0.0
_MEANINGS = {
    **dict.fromkeys(["a", "1", "first"], FIRST),
    **dict.fromkeys(["b", "2", "second"], SECOND),
    **dict.fromkeys(["tie", "draw", "equal"], TIE),
}
_CHOICE = rf"(?:summary )?\(?({'|'.join(_MEANINGS)})\)?"
_LABEL = r"(?:(?:final|overall) )?(?:winner|better(?: summary)?|preferred|answer|verdict|choice)"
_LABELLED = re.compile(rf"(?:^|[.!] )[ \t-]*{_LABEL}[ \t]*[:=：]\s*{_CHOICE}(?=[ \t\r]*$|\.)", re.M)
_IN_JSON = re.compile(rf'"{_LABEL}"\s*:\s*"?{_CHOICE}"?\s*[,}}]')
_ALONE = re.compile(rf"{_CHOICE}(?: is better)?\.?")
_MARKUP = re.compile(r"[*`#]|\[\[|\]\]")


def preference_in(reply: str, hit_limit: bool = False) -> float | None:
    """The choice in `Winner: A`, in `{"winner": "A"}`, or alone on the first or the last line.

    It is None where the reply has none, or two that differ.
    """
    text = _MARKUP.sub("", reply).strip().lower()
    if hit_limit and text not in _MEANINGS:  # the last line may have broken off
        text = text.rpartition("\n")[0].strip()
    found = _LABELLED.findall(text) + _IN_JSON.findall(text)
    lines = [line.strip() for line in text.splitlines()]
    alone = [match[1] for line in lines if (match := _ALONE.fullmatch(line))]
    # A reply that discusses each summary under a heading has both names alone on a line.
    if not found and alone and any(map(_ALONE.fullmatch, (lines[0], lines[-1]))):
        found = alone
    choices = {_MEANINGS[name] for name in found}
    return choices.pop() if len(choices) == 1 else None
