"""Taking Markdown's marks off a text that may not be Markdown at all.

A parser would read `2*3*4`, a line that starts with a year, and the backticks of tokenized news as
marks. So these patterns take only what plain text does not have.
"""

import re

_RULE = re.compile(r" {0,3}(?:```[\w-]*|([-*_])(?: ?\1){2,}|\|(?: ?:?-{3,}:? ?\|)+)\s*")
_HEADING = re.compile(r" {0,3}#{1,6} +(?=[*_\"“]*[^\W\d]|\d\. )")
_QUOTE = re.compile(r"> (?=[*_\"“]*[^\W\d])")
_BULLET = re.compile(r"\s*[-*+•] +(?=\S)")
_NUMBER = re.compile(r"\s*(\d{1,2})[.)] +(?=\S)")
_BOLD_LINE = re.compile(r"\s*\*\*[^*]+\*\*:?\s*")
_INLINE = [
    re.compile(pattern)
    for pattern in (
        r"(?<![A-Za-z0-9*])\*\*\*(?=[^\s*])([^*\n]+)(?<=\S)\*\*\*(?!\*)",
        r"(?<![A-Za-z0-9*])\*\*(?=[^\s*,.;)])((?:[^*\n]|\*[^*\n]+\*)+)(?<=\S)\*\*(?!\*)",
        r"(?<![\w*])\*(?=[\w\"“])([^*\n]+)(?<=\S)\*(?![\w*])",
        r"(?<!\w)__(?=\w)([^_\n]+ [^_\n]+)(?<=\S)__(?!\w)",
        r"(?<![\w`])`(?=[^\s`])([^`'\n]+)(?<=\S)`(?![\w`])",
        r"\[([^\[\]\n]+)\]\(https?://[^\s()]+\)",
    )
]
_MAY_HAVE_MARKS = re.compile(r"[*`]|__|\]\(h|^\s*(?:[-+•#>|]|\d\d?[.)] )", re.MULTILINE)


def without_marks(text: str) -> str:
    """A heading or a list's item becomes a paragraph, so that it still ends its sentence."""
    if not _MAY_HAVE_MARKS.search(text):
        return text
    lines = text.split("\n")
    openings = [_HEADING, _QUOTE, *_marks_of_lists(lines)]
    return "\n".join(_plain(line, openings) for line in lines)


def _marks_of_lists(lines: list[str]) -> list[re.Pattern[str]]:
    """One dash or number may be the text's own. A list has two items or more."""
    has_bullets = sum(map(bool, map(_BULLET.match, lines))) > 1
    has_numbers = {"1", "2"} <= {found[1] for found in map(_NUMBER.match, lines) if found}
    return [_BULLET] * has_bullets + [_NUMBER] * has_numbers


def _plain(line: str, openings: list[re.Pattern[str]]) -> str:
    if _RULE.fullmatch(line):
        return ""
    rest = line
    for opening in openings:
        if found := opening.match(rest):
            rest = rest[found.end() :]
    before = "\n" if rest != line else ""
    after = "\n" if _HEADING.match(line) or _BOLD_LINE.fullmatch(line) else ""
    for pattern in _INLINE:
        rest = pattern.sub(r"\1", rest)
    return before + rest + after
