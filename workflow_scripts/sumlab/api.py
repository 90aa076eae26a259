"""The functions for notebooks. The command line is a thin layer on them."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sumlab.core.documents import Document, Example, Link, Summary
from sumlab.core.errors import InputError, warn
from sumlab.evaluation.options import ROUGE, Metrics, evaluator_for, token_settings, with_length
from sumlab.text.language_codes import language_code

if TYPE_CHECKING:
    import pandas
    import pyarrow as pa

    from sumlab.methods.topline.result import Topline

DEFAULT_WORDS = 100


def read_corpus(
    path: "str | Path | pandas.DataFrame | None" = None,
    *,
    format: str | None = None,
    columns: Mapping[str, Any] | None = None,
    language: str | None = None,
    limit: int | None = None,
    summary_lists: str | None = None,
    encoding: str | None = None,
) -> list[Example]:
    """ACLSum, the corpus at `path`, or a data frame. The rest is as in the config's `corpus`."""
    from sumlab.corpora.preparing import read
    from sumlab.reading.frames import is_frame
    from sumlab.workflow.config import load_config
    from sumlab.workflow.corpus_source import CorpusSource

    section = {
        "path": str(path) if not is_frame(path) and path else None,
        "format": format,
        "columns": columns or {},
        "limit": limit,
        "summary_lists": summary_lists,
        "encoding": encoding,
    }
    overlay = {"corpus": section, "language": language}
    if not is_frame(path):
        return CorpusSource(overlay).read()
    config = load_config(overlay)
    return list(read.read_frame(path, config.corpus.model_dump(), config.language).examples)


def summarize(
    documents: Sequence[Document],
    method: str = "lexrank",
    *,
    words: int | None = None,
    language: str | None = None,
    model: str | Path | None = None,
    must_read_query: bool = False,
    **params: Any,
) -> list[Summary]:
    """With `model`, a finished study's folder or "pretrained", `method` names its system.

    A system that ignores the documents' queries gets a warning, or with `must_read_query` an error.
    """
    found = _run("summarizers", method, params, documents, words, language, model, must_read_query)
    return [found[document.id] for document in documents]


def link(
    document: Document,
    method: str = "bm25",
    *,
    language: str | None = None,
    model: str | Path | None = None,
    **params: Any,
) -> list[Link]:
    """The cited sentences of each of the document's queries."""
    return _run("linkers", method, params, [document], None, language, model)[document.id]


def rouge(
    candidate: str,
    references: str | Sequence[str],
    *,
    metrics: Metrics = ROUGE,
    stem: bool = False,
    stopwords: Iterable[str] = (),
    max_words: int | None = None,
    best: bool = False,
    language: str | None = None,
    reference_rule: str = "average",
    exceptions: str | Path | None = None,
    sentence_breaks: str = "lines",
) -> dict[str, Any]:
    """Precision, recall and F1 for each metric. A newline separates sentences."""
    from sumlab.evaluation.pairs import Pair, each_pairs_scores, score_pairs

    tokens = token_settings(language, stem, stopwords, max_words, exceptions=exceptions)
    evaluator = evaluator_for(metrics, tokens, "best" if best else reference_rule, sentence_breaks)
    several = [references] if isinstance(references, str) else references
    sums = score_pairs(evaluator, [Pair("candidate", "the candidate", candidate, several)])
    return each_pairs_scores(sums)["candidate"]


def compare(
    systems: Sequence[str | Path],
    gold: str | Path | Sequence[str | Path],
    *,
    metrics: Metrics = ROUGE,
    stem: bool = False,
    stopwords: Iterable[str] = (),
    max_words: int | None = None,
    language: str | None = None,
    reference_rule: str = "average",
    exceptions: str | Path | None = None,
    average: str = "documents",
    sentence_breaks: str = "detect",
    columns: Mapping[str, Any] | None = None,
    summary_lists: str | None = None,
    encoding: str | None = None,
) -> "pandas.DataFrame":
    """Files of summaries against references, with paired tests against the first system."""
    from sumlab.evaluation.files import compare_files
    from sumlab.reading.record_reader import RecordReader

    def paths(given: str | Path | Sequence[str | Path]) -> list[Path]:
        return [Path(given)] if isinstance(given, str | Path) else [*map(Path, given)]

    tokens = token_settings(language, stem, stopwords, max_words, exceptions=exceptions)
    names = with_length(metrics)
    evaluator = evaluator_for(names, tokens, reference_rule, sentence_breaks, average)
    reader = RecordReader(columns or {}, summary_lists=summary_lists, encoding=encoding)
    return compare_files(evaluator, paths(systems), paths(gold), reader).to_pandas()


def correlate(
    judgments: "str | Path | pandas.DataFrame",
    metrics: Metrics = ROUGE,
    *,
    criteria: Sequence[str] = (),
    stem: bool = False,
    stopwords: Iterable[str] = (),
    language: str | None = None,
    reference_rule: str = "average",
    sentence_breaks: str = "detect",
    resamples: int = 1000,
    columns: Mapping[str, Any] | None = None,
    encoding: str | None = None,
) -> "pandas.DataFrame":
    """How well each metric agrees with people's ratings. p is against the first metric."""
    import pandas

    from sumlab.judgments.correlating import correlate_judgments
    from sumlab.judgments.sources import judgments_named

    settings = token_settings(language, stem, stopwords), reference_rule, sentence_breaks
    rows, _ = judgments_named(judgments, columns, encoding)
    metrics = [metrics] if isinstance(metrics, str) else metrics
    found = correlate_judgments(
        rows, metrics, criteria, lambda m: evaluator_for(m, *settings), resamples
    )
    return pandas.DataFrame(found.rows)


def check(
    source: str | Sequence[str] | Document,
    summary: str,
    metric: str | Mapping[str, Any] = "support",
    *,
    language: str | None = None,
) -> dict[str, Any]:
    """A summary's `score`, and its `sentences`, each with its `text`, `score` and `evidence`."""
    from sumlab.citations.checking import check_summary

    return check_summary(source, summary, metric, language_code(language))


def find_topline(
    sentences: Sequence[str],
    references: str | Sequence[str],
    words: int | None = None,
    *,
    metric: str = "rouge1",
    measure: str = "f1",
    stem: bool = False,
    language: str | None = None,
    max_optima: int = 100,
    seconds: float = 60,
    max_sentences: int | None = None,
    reference_rule: str = "average",
) -> "Topline":
    """The best sets of sentences within the budget."""
    from sumlab.methods.topline.exact import ToplineFinder
    from sumlab.text.tokens import Tokenizer

    several = [references] if isinstance(references, str) else references
    tokenizer = Tokenizer(**token_settings(language, stem))
    tokenizer.check_language("the references", several)
    finder = ToplineFinder(
        words,
        metric,
        measure,
        tokenizer,
        max_optima,
        seconds,
        max_sentences,
        reference_rule,
    )
    return finder.find(sentences, several)


def load_scores(study: str | Path) -> "pa.Table":
    """A study's `scores.parquet`, given its folder."""
    from sumlab.tables.scores import SCORES

    return SCORES.arrow(Path(study, "scores.parquet"))


def _run(
    family: str,
    method: str,
    params: Mapping[str, Any],
    documents: Sequence[Document],
    words: int | None,
    language: str | None,
    model: str | Path | None,
    must_read_query: bool = False,
) -> dict[str, Any]:
    from sumlab.core.plugins.registry import plugin_class
    from sumlab.core.system_ids import SystemId
    from sumlab.core.validation import validate
    from sumlab.methods.running.applying import TrainedStudy, run_untrained
    from sumlab.methods.running.records import is_a_study
    from sumlab.methods.running.system import System

    if len({document.id for document in documents}) < len(documents):
        raise InputError("two documents have the same id")
    for document in documents:
        if not document.sentences:
            raise InputError(f"the document '{document.id}' has no sentence")
    if method == "generate" and model and not is_a_study(model):  # it has a `model` of its own
        params, model = {**params, "model": str(model)}, None
    if model is None:
        method, params = _as_in_the_default_study(family, method, params)
        untrained = validate(plugin_class(family, method), params, method)
        if (
            not words
            and family == "summarizers"
            and "sentences" not in untrained.asked_budget.limits
        ):
            words = DEFAULT_WORDS
        for text in untrained.ignored_settings() if family == "summarizers" else ():
            warn(f"{method}: {text}")
        code = language_code(language)
        system = System(
            family=family,
            name=method,
            method=method,
            params=dict(params),
            words=words,
            language=code,
        )
        return run_untrained(system, documents, must_read_query=must_read_query).values
    if fixed := params.keys() - {"sentences"}:
        raise InputError(
            f"a study's system keeps its own parameters, so '{min(fixed)}' cannot be set"
        )
    budget = {"words": words, "sentences": params.get("sentences")}
    study = TrainedStudy(model, documents, budget if any(budget.values()) else {})
    return study.output(SystemId.parse(family, method), must_read_query).values


def _as_in_the_default_study(
    family: str, name: str, params: Mapping[str, Any]
) -> tuple[str, Mapping[str, Any]]:
    """A system of the default study's grid can be named in place of its method."""
    from sumlab.core.plugins.registry import plugin_names

    if name.endswith(".py") or name in plugin_names(family):
        return name, params
    from sumlab.workflow.config import load_config
    from sumlab.workflow.entries import expand

    for entry in getattr(load_config({}), family):
        for variant in expand(family, entry):
            if variant.id.name == name:
                return variant.reference, variant.method.model_dump() | dict(params)
    return name, params
