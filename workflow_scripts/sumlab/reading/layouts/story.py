"""CNN/DailyMail's `.story` files: an article, and then each highlight after `@highlight`."""

import re

from sumlab.reading.columns import Record

_HIGHLIGHT = re.compile(r"^[ \t]*@highlight[ \t]*$", re.MULTILINE | re.IGNORECASE)


def is_story(text: str) -> bool:
    return _HIGHLIGHT.search(text) is not None


def from_story(text: str) -> Record:
    article, *highlights = _HIGHLIGHT.split(text)
    lines = [" ".join(highlight.split()) for highlight in highlights]
    return {"text": article, "reference sentences": [line for line in lines if line] or None}
