"""Prompts: a template with placeholders, and the values that fill it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sumlab.text.language import first_words

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Request(NamedTuple):
    template: str
    values: Mapping[str, str]  # for its placeholders; `text` may be cut to fit
    seed: int = 0
    document: str = ""  # the id that a failure names

    def prompt(self, most_words: int | None = None) -> str:
        """The template is filled in one pass, so that braces in a document stay text."""
        values = dict(self.values)
        if most_words is not None:
            values["text"] = first_words(values["text"], most_words).rstrip()
        return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), self.template)

    def is_cut_by(self, most_words: int | None) -> bool:
        text = self.values["text"].rstrip()
        return most_words is not None and first_words(text, most_words).rstrip() != text


def checked_template(template: str, required: Sequence[str], optional: Sequence[str]) -> str:
    used, valid = set(_PLACEHOLDER.findall(template)), [*required, *optional]
    if missing := [name for name in required if name not in used]:
        raise ValueError(f"it must have {{{missing[0]}}}")
    if unknown := used.difference(valid):
        raise ValueError(
            f"{{{min(unknown)}}} is none of {', '.join(f'{{{name}}}' for name in valid)}"
        )
    return template
