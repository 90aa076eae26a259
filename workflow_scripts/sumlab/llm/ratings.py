"""Reading a rating from a judge's reply. Only fixed forms are read, and never a number in prose."""

import re

_NUMBER = r"-?\d+(?:\.\d+)?"
_LABEL = r"(?:(?:final|overall|my) )?(?:rating|score)"
_VERDICT = r"I(?: would|'d)? (?:give|rate) (?:it|this|th(?:e|is) summary)(?: a)?"
_MARKUP = re.compile(r"[*`#]|\[\[|\]\]")


def rating_in(reply: str, scale: tuple[int, int], hit_limit: bool = False) -> float | None:
    """The rating in `Rating: 4`, in `{"score": 4}`, or alone on the first or the last line.

    It is None where the reply has none, or two that differ, or one off the scale.
    """
    lowest, highest = scale
    text = _MARKUP.sub("", reply).strip()
    # The last line may have broken off, unless it is all there is and could get no further digit.
    if hit_limit and not (text.isdecimal() and 10 * int(text) > highest):
        text = text.rpartition("\n")[0].strip()
    value = rf"({_NUMBER})(?: ?(?:/|out of) ?{highest})?"
    named_scale = rf"(?: ?\(?{lowest} ?(?:-|–|to) ?{highest}\)?)?"
    # The number must end its line or its sentence, or a remark in words must be set off from it.
    end = r"(?=[ \t\r]*$|\.(?!\d)|[ \t]+[-–—(][ \t]*[^\W\d])"
    label = rf"{_LABEL}{named_scale}[ \t]*[:=：]|{_VERDICT}"
    labelled = rf"(?:^|[.!] )[ \t-]*(?:{label})\s*{value}{end}"
    in_json = rf'"(?:rating|score)"\s*:\s*"?{value}"?\s*[,}}]'
    found = re.findall(labelled, text, re.I | re.M) + re.findall(in_json, text, re.I)
    if not found and text:
        # A number on the line after another label, such as `Errors:`, is that label's.
        lines = re.sub(r":\s+", ": ", text).splitlines()
        alone = (re.fullmatch(rf"{value}\.?", line.strip()) for line in (lines[0], lines[-1]))
        found = [match[1] for match in alone if match]
    ratings = set(map(float, found))
    return min(ratings) if len(ratings) == 1 and lowest <= min(ratings) <= highest else None
