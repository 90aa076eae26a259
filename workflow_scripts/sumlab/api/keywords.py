"""The keywords for the rules of scoring. There is one for each field of `Scoring`."""

import textwrap
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypedDict, TypeVar

from sumlab.core.errors import InputError, unknown
from sumlab.scoring import Scoring

Function = TypeVar("Function", bound=Callable[..., Any])
# By keyword. `references` is taken by the functions' own arguments.
FIELDS = {"reference_rule" if name == "references" else name: name for name in Scoring.model_fields}


class ScoringKeywords(TypedDict, total=False):
    """For type checkers, which cannot read a model's fields."""

    language: str | None
    stem: bool
    stopwords: Iterable[str] | str | Path | None
    exceptions: str | Path | None
    tokenizer: Literal["perl", "unicode"] | None
    max_words: int | None
    reference_rule: Literal["average", "best", "best-f1", "best-rouge1", "mean"]
    average: Literal["documents", "pooled"]
    sentence_breaks: Literal["detect", "lines", "none"]


def scoring_of(keywords: Mapping[str, Any]) -> Scoring:
    for keyword in keywords.keys() - FIELDS.keys():
        raise InputError(unknown("keyword", keyword, FIELDS))
    return Scoring.of({FIELDS[keyword]: value for keyword, value in keywords.items()})


def explains_scoring(function: Function) -> Function:
    """Puts each keyword, with its default and its meaning, in the function's docstring."""
    lines = []
    for keyword, name in FIELDS.items():
        field = Scoring.model_fields[name]
        lines.append(f"{keyword} : default {field.default!r}")
        lines += textwrap.wrap(
            str(field.description), 96, initial_indent=" " * 4, subsequent_indent=" " * 4
        )
    # Python 3.13 takes the indent off docstrings.
    before, mark, after = (function.__doc__ or "").partition("Returns\n")
    indent = before.rpartition("\n")[2]
    section = "\n".join(["Other Parameters", "----------------", *lines, "", ""])
    function.__doc__ = before + section.replace("\n", "\n" + indent) + mark + after
    return function
