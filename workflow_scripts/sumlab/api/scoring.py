"""Scoring summaries: one pair, several systems, or the best that an extract can reach."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from sumlab.api.keywords import (
    ScoringKeywords,
    check_table_options,
    count_of,
    explains_scoring,
    limit_of,
    scoring_of,
)
from sumlab.core.documents import Document, Example, Summary
from sumlab.core.errors import InputError, wrong_type
from sumlab.evaluation.comparing import compare_systems, scores_by_document, sums_of
from sumlab.evaluation.evaluator import Evaluator
from sumlab.evaluation.frames import to_frame
from sumlab.evaluation.gold import example_of
from sumlab.evaluation.inputs import read_inputs
from sumlab.evaluation.metric_specs import Metrics, metrics_named
from sumlab.reading.in_memory import as_document, items_in
from sumlab.reading.record_reader import RecordReader

if TYPE_CHECKING:
    import pandas

    from sumlab.methods.topline.result import Topline

    Texts: TypeAlias = Iterable[str | Summary | None] | Mapping[Any, str | Summary | None]
    Systems: TypeAlias = Mapping[str, Texts | Path] | pandas.DataFrame | Iterable[str | Path] | Path
    References: TypeAlias = (
        Iterable[str | Sequence[str] | Example | Path]
        | Mapping[Any, str | Sequence[str]]
        | Example
        | pandas.DataFrame
        | Path
    )

Scores = dict[str, Any]


@overload
def rouge(  # type: ignore[overload-overlap]
    candidate: str | Summary,
    references: str | Iterable[str] | Example,
    *,
    metrics: Metrics | None = None,
    **scoring: Unpack[ScoringKeywords],
) -> Scores: ...


@overload
def rouge(
    candidate: "Texts",
    references: "References",
    *,
    metrics: Metrics | None = None,
    **scoring: Unpack[ScoringKeywords],
) -> list[Scores]: ...


@explains_scoring
def rouge(
    candidate: Any,
    references: Any,
    *,
    metrics: Metrics | None = None,
    **scoring: Unpack[ScoringKeywords],
) -> Scores | list[Scores]:
    """Score one summary against its references, or each of several against its own.

    Parameters
    ----------
    candidate : str, Summary, or a list or dict of these
        The summary to score, or one summary for each document, as for a system in `compare`.
    references : str, Example, or list
        For one summary, its reference or a list of its references. For several, a list with
        that for each document, or anything else that `compare` takes as its `gold`.
    metrics : list, optional
        As for `compare`. The default is ROUGE-1, -2, -L and -SU4.
    **scoring
        The rules of scoring, which are listed below. Their defaults are a study's.

    Returns
    -------
    dict, or a list with one dict for each summary, in their order
        For each metric, its `precision`, `recall` and `f1`, from 0 to 1. A metric that is one
        number, such as chrF, has that number.

    Examples
    --------
    >>> import sumlab
    >>> sumlab.rouge("The cats sat.", "A cat sat down.")["rouge1"]["recall"]
    0.5
    >>> scores = sumlab.rouge(["It rained.", "Sales fell."], ["It rained.", "Sales rose."])
    >>> [each["rouge1"]["f1"] for each in scores]
    [1.0, 0.5]
    """
    is_one = isinstance(candidate, str | Summary)
    if is_one:
        candidate, references = [candidate], [references]
    evaluator = Evaluator(metrics_named(metrics), scoring_of(scoring))
    inputs = read_inputs({"candidate": candidate}, references, evaluator, RecordReader())
    if list(inputs.systems) != ["candidate"]:
        raise InputError(f"{candidate}: holds a study's systems; use `compare`")
    found = scores_by_document(sums_of(inputs, evaluator))
    ids = [example.document.id for example in inputs.examples]
    if hasattr(candidate, "items") and isinstance(by_id := items_in(candidate, "", ""), dict):
        ids = list(by_id)
    scores = [found.get(name, {}) for name in ids]
    return scores[0] if is_one else scores


@explains_scoring
def compare(
    systems: "Systems",
    gold: "References",
    *,
    metrics: Metrics | None = None,
    by: str | None = None,
    columns: Mapping[str, Any] | None = None,
    summary_lists: Literal["references", "sentences"] | None = None,
    encoding: str | None = None,
    **scoring: Unpack[ScoringKeywords],
) -> "pandas.DataFrame":
    """Score several systems, with intervals, and with paired tests against the first one.

    Parameters
    ----------
    systems : dict, data frame, or list of files
        A map from each system's name to its summaries. These are a list in the order of the
        references, a map from a document's id to its summary, or the `Path` of a file. A missing
        value is an empty summary. In a data frame, each column but `id` is a system; or its
        columns are `id`, `system` and `summary`. A pandas index holds ids if it has a name or is
        not of whole numbers. Otherwise rows go by position, and all indexes must be equal.
        With a map or a frame, a `str` is always a text, and only a `Path` is a file. In a list
        of files, each system is named after its file, and a `str` is a path, under `gold` too.
        Several samples of one system count as seeds. Give them as a data frame with a column for
        each, as a list or a pattern of files, or in rows with a `sample` column.
    gold : list, dict, data frame, or file
        The references. For each document, that is a text, a list of several references, or an
        `Example`. It may also be a corpus, as a data frame or a file, or a study's folder. Of a
        file with a test split, only that split is scored.
    metrics : list, optional
        Kinds of ROUGE such as "rouge2", built-in metrics such as "chrf", the paths of Python
        files, maps such as {"metric": "bertscore", "model": "roberta-base"}, and subclasses of
        `Metric` or their instances. The default is ROUGE-1, -2, -L and -SU4, ranked by ROUGE-2.
        Otherwise the first metric ranks the table. Length is always added.
    by : str, optional
        A column of `gold`, or "length" for the documents' words. The systems are also compared on
        the documents of each of its values. Those rows have the value as their `slice`.
    columns : dict, optional
        Your names for the columns of tables, such as {"summaries": "gist", "output": "pred"}.
    summary_lists : {"references", "sentences"}, optional
        Whether a list of texts in a table holds several references, or the sentences of one.
    encoding : str, optional
        The encoding of all text files. The default is UTF-8.
    **scoring
        The rules of scoring, which are listed below. Their defaults are a study's.

    Returns
    -------
    pandas.DataFrame
        A row for each `system` and `metric`, with its `value` and its 95% interval from `ci_low`
        to `ci_high`. ROUGE is from 0 to 1. The `difference` from the `baseline` has Holm's `p`,
        and `detectable` is the least that these documents would detect. `n`, `groups` and `seeds`
        say what the figure is over, and `signature` how it was made. A `reason` says why a
        figure is not `ranked`, or has no interval. `table` lays all this out for people.

    Notes
    -----
    Intervals and tests draw documents from a fixed seed, in the order of their ids. The ids of a
    list are its row numbers. Under other ids the scores are the same, but the draws differ.

    Examples
    --------
    >>> import sumlab
    >>> references = ["The dam broke in May.", "The old mill has closed."]
    >>> systems = {"short": ["A dam.", "A mill."], "long": ["The dam broke.", "The mill closed."]}
    >>> scores = sumlab.compare(systems, references)
    >>> scores[scores.metric == "rouge1_f1"][["system", "value"]].round(2).values.tolist()
    [['short', 0.29], ['long', 0.75]]
    """
    evaluator = Evaluator(metrics_named(metrics, with_length=True), scoring_of(scoring))
    check_table_options(columns, encoding, summary_lists)
    if not isinstance(by, str | None):
        raise wrong_type("by", "the name of one column", by)
    reader = RecordReader(columns or {}, summary_lists=summary_lists, encoding=encoding)
    inputs = read_inputs(systems, gold, evaluator, reader)
    return to_frame(compare_systems(inputs, evaluator, metrics is None, by))


@explains_scoring
def find_topline(
    sentences: Iterable[str] | str | Document | Example,
    references: str | Iterable[str],
    words: int | None = None,
    *,
    max_sentences: int | None = None,
    metric: Literal["rouge1", "rouge2"] = "rouge1",
    measure: Literal["f1", "recall"] = "f1",
    max_optima: int = 100,
    seconds: float = 60,
    **scoring: Unpack[ScoringKeywords],
) -> "Topline":
    """Find the sets of a document's sentences that score best against its references.

    Parameters
    ----------
    sentences : list of str, str, Document or Example
        The document's sentences, or its text, which is then split.
    references : str or list of str
        Its reference summary, or several.
    words : int, optional
        The most words that an extract may have.
    max_sentences : int, optional
        The most sentences that it may have. Give this, `words` or both.
    metric : {"rouge1", "rouge2"}
        The kind of ROUGE that is made as high as it can be.
    measure : {"f1", "recall"}
        Which figure of that kind is meant.
    max_optima : int
        The most sets with the best score that are listed.
    seconds : float
        A limit on the search, as the work that takes about this long. It is the same on every
        machine.
    **scoring
        The rules of scoring, which are listed below. Their defaults are a study's.

    Returns
    -------
    Topline
        `score` is the best score, and `optima` has the sets of sentence numbers that reach it.
        `proven` says that the search finished, and no set scores more than `bound`. `capped` says
        that there are more ties. `greedy` is the set that adding the best sentence each time
        gives, and `greedy_score` is its score.

    Examples
    --------
    >>> import sumlab
    >>> best = sumlab.find_topline(["Red fox.", "Blue owl.", "Green elk."], "red fox, green elk", 4)
    >>> best.score, best.optima, best.proven
    (1.0, [[0, 2]], True)
    """
    from sumlab.methods.topline.exact import ToplineFinder

    rules = scoring_of(scoring).for_toplines()
    if rules.max_words:
        raise InputError("`max_words` cannot apply to a topline, whose budget is `words`")
    if not isinstance(seconds, Real) or not seconds > 0:
        raise wrong_type("seconds", "a number above 0", seconds)
    document = as_document("sentences", sentences, rules.language)
    reader = RecordReader(language=rules.language, sentence_breaks="lines")
    texts = example_of(document.id, references, "references", reader).summaries()
    tokenizer = rules.build_tokenizer()
    tokenizer.check_language("the references", texts)
    finder = ToplineFinder(
        limit_of("words", words),
        metric,
        measure,
        tokenizer,
        count_of("max_optima", max_optima, least=0),
        seconds,
        limit_of("max_sentences", max_sentences),
        rules.references,
    )
    return finder.find(document.sentences, texts)
