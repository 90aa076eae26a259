"""Checking summaries against their sources."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, overload

from sumlab.citations.checking import check_summaries
from sumlab.core.documents import Document, Example, Summary
from sumlab.core.errors import InputError
from sumlab.metrics import Metric
from sumlab.reading.in_memory import Items, as_document, items_in, list_of
from sumlab.reading.indexes import check_rows_are_aligned
from sumlab.text.language_codes import language_code

Source = str | Sequence[str] | Document | Example
MetricLike = str | Mapping[str, Any] | Metric | type[Metric]
_TEXTS = "a text or a list of texts"


@overload
def check(  # type: ignore[overload-overlap]
    source: Source,
    summary: str | Summary,
    metric: MetricLike = "support",
    *,
    language: str | None = None,
    clean: bool = True,
) -> dict[str, Any]: ...


@overload
def check(
    source: Source | Iterable[Source] | Mapping[Any, Source],
    summary: Iterable[str | Summary] | Mapping[Any, str | Summary],
    metric: MetricLike = "support",
    *,
    language: str | None = None,
    clean: bool = True,
) -> list[dict[str, Any]]: ...


def check(
    source: Any,
    summary: Any,
    metric: MetricLike = "support",
    *,
    language: str | None = None,
    clean: bool = True,
) -> dict[str, Any] | list[dict[str, Any]]:
    """Give each sentence of a summary a score for how well its source bears it out.

    A score and a verdict tell you where to look first. They are no proof either way: about three
    in ten verdicts are wrong, and docs/citations.md has the measured rates.

    Parameters
    ----------
    source : str, list of str, Document or Example
        The source's text, or its sentences. With several summaries, it is one text or `Document`
        for all of them, or a source for each: in a list by position, or in a dict by id.
    summary : str, Summary, or a list or dict of these
        The summary to check, or several.
    metric : str, dict or Metric
        "support", which compares words and numbers; "entailment", which adds a model and needs
        torch; or a map with `metric` and its parameters. It may be a subclass of one of the two.
    language : str, optional
        An ISO 639-1 code or an English name. The default is English.
    clean : bool
        Whether a chat model's reasoning, preamble, closing offer and Markdown marks are removed.

    Returns
    -------
    dict, or a list with one dict for each summary, in their order
        `score` is from 0 to 1. Each of `sentences` has its `text`, its `score`, its `evidence` as
        numbers of the source's sentences, other evidence under `asides`, its `wrong_numbers`, and
        a `verdict`: "supported", "doubtful" or "no-evidence".
        Its `unsupported` are the words, names and numbers that the source lacks, each with its
        `start` and `end` in the sentence's `text`. `unscored` has the lines that claim nothing.

    Examples
    --------
    >>> import sumlab
    >>> source = "The dam broke in May. Crews came fast."
    >>> first, second = sumlab.check(source, ["Crews came fast.", "Nobody was hurt."])
    >>> first["score"], first["sentences"][0]["evidence"], second["score"]
    (1.0, [1], 0.0)
    """
    is_one, code = isinstance(summary, str | Summary), language_code(language)
    summaries = [summary] if is_one else items_in(summary, "summary", _TEXTS)
    if is_one or isinstance(source, str | Document | Example):
        sources = [as_document("source", source, code)] * len(summaries)
    else:
        check_rows_are_aligned({"the sources": source, "the summaries": summary})
        matched = _sources_of(summaries, items_in(source, "source", _TEXTS))
        sources = [as_document(name, each, code) for name, each in matched.items()]
    in_order = summaries.values() if isinstance(summaries, dict) else summaries
    texts = [each.text if isinstance(each, Summary) else each for each in in_order]
    found = check_summaries(sources, list_of(texts, "summary", _TEXTS, str), metric, code, clean)
    return found[0] if is_one else found


def _sources_of(summaries: Items, sources: Items) -> dict[str, Any]:
    """In the order of the summaries, each with a name for messages."""
    if isinstance(summaries, dict) and isinstance(sources, dict):
        for name in (name for name in summaries if name not in sources):
            raise InputError(f"the id '{name}' has a summary, but no source")
        return {name: sources[name] for name in summaries}
    if isinstance(summaries, dict) or isinstance(sources, dict):
        raise InputError("give both the sources and the summaries by id, or both as lists")
    if len(sources) != len(summaries):
        raise InputError(f"there are {len(summaries)} summaries, but {len(sources)} sources")
    return {f"source {number}": each for number, each in enumerate(sources, 1)}
