"""The keywords that several functions share. For scoring, each field of `Scoring` has one."""

import textwrap
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any, Literal, TypedDict, TypeVar

from sumlab.core.errors import InputError, unknown, wrong_type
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
    clean: bool


def scoring_of(keywords: Mapping[str, Any]) -> Scoring:
    for keyword in keywords.keys() - FIELDS.keys():
        raise InputError(unknown("keyword", keyword, FIELDS))
    return Scoring.of({FIELDS[keyword]: value for keyword, value in keywords.items()})


def count_of(keyword: str, given: Any, least: int = 1) -> int:
    """NumPy's whole numbers count too."""
    if not isinstance(given, Integral) or isinstance(given, bool) or int(given) < least:
        raise wrong_type(keyword, f"a whole number of {least} or more", given)
    return int(given)


def limit_of(keyword: str, given: Any) -> int | None:
    return None if given is None else count_of(keyword, given)


def check_table_options(columns: Any, encoding: Any, summary_lists: Any = None) -> None:
    if not isinstance(columns, Mapping | None):
        raise wrong_type("columns", "a map from a field to your column's name", columns)
    if not isinstance(encoding, str | None):
        raise wrong_type("encoding", "a name such as 'cp1252'", encoding)
    if summary_lists not in (None, "references", "sentences"):
        raise wrong_type("summary_lists", "'references' or 'sentences'", summary_lists)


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
