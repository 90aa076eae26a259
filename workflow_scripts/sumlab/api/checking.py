"""Checking summaries against their sources."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, overload

from sumlab.citations.checking import check_summaries
from sumlab.core.documents import Document, Example, Summary
from sumlab.core.errors import InputError, wrong_type
from sumlab.reading.in_memory import as_document, check_rows_are_aligned, items_in
from sumlab.text.language_codes import language_code

Source = str | Sequence[str] | Document | Example


@overload
def check(  # type: ignore[overload-overlap]
    source: Source,
    summary: str | Summary,
    metric: str | Mapping[str, Any] = "support",
    *,
    language: str | None = None,
) -> dict[str, Any]: ...


@overload
def check(
    source: Source | Iterable[Source],
    summary: Iterable[str | Summary],
    metric: str | Mapping[str, Any] = "support",
    *,
    language: str | None = None,
) -> list[dict[str, Any]]: ...


def check(
    source: Any,
    summary: Any,
    metric: str | Mapping[str, Any] = "support",
    *,
    language: str | None = None,
) -> dict[str, Any] | list[dict[str, Any]]:
    """Give each sentence of a summary a score for how well its source bears it out.

    A score tells you where to look first. It is no proof either way.

    Parameters
    ----------
    source : str, list of str, Document or Example
        The source's text, or its sentences. With several summaries, it is one text or `Document`
        for all of them, or a list with a source for each.
    summary : str, Summary, or a list of these
        The summary to check, or several.
    metric : str or dict
        "support", which compares words and numbers; "entailment", which adds a model and needs
        torch; or a map with `metric` and its parameters.
    language : str, optional
        An ISO 639-1 code or an English name. The default is English.

    Returns
    -------
    dict, or a list with one dict for each summary
        `score` is from 0 to 1. Each of `sentences` has its `text`, its `score`, its `evidence` as
        numbers of the source's sentences, other evidence under `asides`, and its `wrong_numbers`.
        `unscored` has the lines that claim nothing.

    Examples
    --------
    >>> import sumlab
    >>> source = "The dam broke in May. Crews came fast."
    >>> first, second = sumlab.check(source, ["Crews came fast.", "Nobody was hurt."])
    >>> first["score"], first["sentences"][0]["evidence"], second["score"]
    (1.0, [1], 0.0)
    """
    is_one, code = isinstance(summary, str | Summary), language_code(language)
    check_rows_are_aligned([source, summary])
    summaries = [summary] if is_one else _in_order(summary, "summary")
    if is_one or isinstance(source, str | Document | Example):
        sources = [as_document("source", source, code)] * len(summaries)
    else:
        numbered = enumerate(_in_order(source, "source"), 1)
        sources = [as_document(f"source {number}", each, code) for number, each in numbered]
    if len(sources) != len(summaries):
        raise InputError(f"there are {len(summaries)} summaries, but {len(sources)} sources")
    texts = [each.text if isinstance(each, Summary) else each for each in summaries]
    for text in (text for text in texts if not isinstance(text, str)):
        raise wrong_type("summary", "a text or a list of texts", text)
    found = check_summaries(sources, texts, metric, code)
    return found[0] if is_one else found


def _in_order(given: Any, what: str) -> list[Any]:
    items = items_in(given, what, "a text or a list of texts")
    if isinstance(items, dict):
        raise wrong_type(what, "a list, since sources and summaries are matched by order", given)
    return items
