"""Running a summarizer or a linker on documents."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, overload

from sumlab.api.keywords import limit_of
from sumlab.core.documents import Document, Example, Link, RowNumber, Summary
from sumlab.core.errors import InputError, wrong_type
from sumlab.core.plugins.registry import plugin_names
from sumlab.core.system_ids import SystemId
from sumlab.methods.linkers import Linker
from sumlab.methods.running.applying import TrainedStudy
from sumlab.methods.running.records import is_a_study, read_record
from sumlab.methods.running.standalone import run_standalone, standalone_runner
from sumlab.methods.summarizers import Summarizer
from sumlab.reading.in_memory import as_document, checked_example, items_in, list_of
from sumlab.text.language_codes import language_code

Text = str | Document | Example
SummarizerLike = str | Path | Summarizer | type[Summarizer]


@overload
def summarize(
    documents: Text,
    method: SummarizerLike | None = None,
    *,
    words: int | None = None,
    query: str | None = None,
    language: str | None = None,
    model: str | Path | None = None,
    train: Iterable[Example] = (),
    **params: Any,
) -> Summary: ...


@overload
def summarize(
    documents: Iterable[Text | Sequence[str]] | Mapping[Any, Text | Sequence[str]],
    method: SummarizerLike | None = None,
    *,
    words: int | None = None,
    query: str | None = None,
    language: str | None = None,
    model: str | Path | None = None,
    train: Iterable[Example] = (),
    **params: Any,
) -> list[Summary]: ...


def summarize(
    documents: Any,
    method: SummarizerLike | None = None,
    *,
    words: int | None = None,
    query: str | None = None,
    language: str | None = None,
    model: str | Path | None = None,
    train: Iterable[Example] = (),
    **params: Any,
) -> Summary | list[Summary]:
    """Summarize one document, or each of several.

    Parameters
    ----------
    documents : str, Document, Example, or a list or dict of these
        A `str` is a document's text, which is split into sentences. Among several documents, a
        list of texts is one document's sentences.
    method : str, Path, or Summarizer, optional
        A built-in method's name, the path of a Python file, or a subclass of `Summarizer` or its
        instance. With `model`, it names one of that study's systems. The default is "lexrank";
        with a query it is "query", and with a model "sumlab". "structured" gives an English
        paper's problem, approach and outcome.
    words : int, optional
        The most words in a summary. The default is 100, or the budget of the model's study.
    query : str, optional
        A question that every summary must answer. A method that reads no query is then refused.
    language : str, optional
        An ISO 639-1 code or an English name. The default is English, or the model's language.
    model : str or Path, optional
        "pretrained" for the models that come with sumlab, or a finished study's folder.
    train : list of Example, optional
        What a method with a `fit` learns from, where there is no `model`. None of them may be
        among the documents.
    **params
        The method's own parameters. Every summarizer takes `sentences`, a budget in sentences.

    Returns
    -------
    Summary, or a list with one for each document, in their order
        Its `text` has one sentence a line, `sentences` has their numbers from 0, and `scores` has
        the method's score for each sentence of the document. With "structured", `parts` has the
        numbers of the sentences for "problem", "approach" and "outcome".

    Examples
    --------
    >>> import sumlab
    >>> texts = ["The dam broke. Crews came fast.", "Sales fell. The mill closed."]
    >>> [each.text for each in sumlab.summarize(texts, "lead", sentences=1)]
    ['The dam broke.', 'Sales fell.']
    >>> sumlab.summarize(texts[0], query="How fast did the crews come?", sentences=1).text
    'Crews came fast.'
    >>> abstract = (
    ...     "However, existing parsers are too slow for long texts. "
    ...     "In this paper, we propose a lattice decoder. "
    ...     "Experiments show that accuracy improves by 4%."
    ... )
    >>> sumlab.summarize(abstract, "structured").parts
    {'problem': (0,), 'approach': (1,), 'outcome': (2,)}
    """
    is_one, words = isinstance(documents, Text), limit_of("words", words)
    several = _documents([documents] if is_one else documents, language_of(model, language))
    if query is not None:
        if not isinstance(query, str):
            raise wrong_type("query", "one text; a Document may have its own `query`", query)
        if not any(map(str.isalnum, query)):
            raise InputError("the query has no word")
        several = [replace(document, query=query, queries=[]) for document in several]
    if method is None:
        method = "sumlab" if model else "query" if query else "lexrank"
    if method == "generate" and model and not is_a_study(model):  # it has a `model` of its own
        params, model = {**params, "model": str(model)}, None
    found = _run("summarizers", method, params, several, words, language, model, train, bool(query))
    summaries = [found[document.id] for document in several]
    return summaries[0] if is_one else summaries


def link(
    document: Document | Example,
    method: str | Path | Linker | type[Linker] = "bm25",
    *,
    language: str | None = None,
    model: str | Path | None = None,
    train: Iterable[Example] = (),
    **params: Any,
) -> list[Link]:
    """Find the sentences that each of a document's queries, such as its citances, refers to.

    Parameters
    ----------
    document : Document or Example
        The cited paper, with its `queries`.
    method : str, Path, or Linker
        A built-in method's name, the path of a Python file, or a subclass of `Linker` or its
        instance. With `model`, it names one of that study's systems, such as "sumlab".
    language : str, optional
        An ISO 639-1 code or an English name. The default is English, or the model's language.
    model : str or Path, optional
        "pretrained" for the models that come with sumlab, or a finished study's folder.
    train : list of Example, optional
        What a method with a `fit` learns from, where there is no `model`.
    **params
        The method's own parameters. Every linker takes `span`, the most sentences for a query.

    Returns
    -------
    list of Link
        One for each query, with its `query_id`, the numbers of its `sentences` from 0, and the
        method's `scores` for all sentences.

    Examples
    --------
    >>> import sumlab
    >>> paper = sumlab.Document("p", ["We parse.", "We tag."], queries=[sumlab.Query("q", "Tags.")])
    >>> sumlab.link(paper, span=1)[0].sentences
    (1,)
    """
    if not isinstance(document, Document | Example):
        raise wrong_type("document", "a Document with its queries", document)
    (paper,) = _documents([document], language_of(model, language))
    return _run("linkers", method, params, [paper], None, language, model, train)[paper.id]


def language_of(model: str | Path | None, language: str | None) -> str:
    """A study's models go with its own language."""
    if not isinstance(model, str | Path | None):
        raise wrong_type("model", "'pretrained', or the path of a study's folder", model)
    if model and is_a_study(model):
        return read_record(model)["config"]["language"]
    return language_code(language)


def _documents(given: Any, language: str) -> list[Document]:
    items = items_in(given, "documents", "texts, Documents or Examples")
    if isinstance(items, list):
        items = {RowNumber(number): item for number, item in enumerate(items, 1)}
    documents = [as_document(name, item, language) for name, item in items.items()]
    if len({document.id for document in documents}) < len(documents):
        raise InputError("two documents have the same id")
    return documents


def _run(
    family: str,
    method: Any,
    params: Mapping[str, Any],
    documents: Sequence[Document],
    words: int | None,
    language: str | None,
    model: str | Path | None,
    train: Iterable[Example],
    must_read_query: bool = False,
) -> dict[str, Any]:
    given = () if train is None else train
    examples = [*map(checked_example, list_of(given, "train", "a list of Examples", Example))]
    if model is None:
        if isinstance(method, str | Path):
            method, params = _as_in_the_default_study(family, str(method), params)
        runner = standalone_runner(family, method, params, words, language_code(language))
        return run_standalone(runner, documents, examples, must_read_query=must_read_query).values
    if not isinstance(method, str):
        raise wrong_type("method", "the name of one of the model's systems", method)
    if fixed := [*sorted(params.keys() - {"sentences"}), *["train"] * bool(examples)]:
        raise InputError(f"a study's system keeps its own settings, so '{fixed[0]}' cannot be set")
    budget = {"words": words, "sentences": limit_of("sentences", params.get("sentences"))}
    study = TrainedStudy(model, documents, budget if any(budget.values()) else {})
    return study.output(SystemId.parse(family, method), must_read_query).values


def _as_in_the_default_study(
    family: str, name: str, params: Mapping[str, Any]
) -> tuple[str, Mapping[str, Any]]:
    """A system of the default study's grid can be named in place of its method."""
    if name.endswith(".py") or name in plugin_names(family):
        return name, params
    from sumlab.workflow.config import load_config
    from sumlab.workflow.entries import expand

    for entry in getattr(load_config({}), family):
        for variant in expand(family, entry):
            if variant.id.name == name:
                return variant.reference, variant.method.model_dump() | dict(params)
    return name, params
