"""The functions for notebooks. The command line is a thin layer on them."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sumlab.core.documents import Document, Example, Link, Summary
from sumlab.core.errors import InputError, warn
from sumlab.formats.markers import without_markers
from sumlab.text.codes import language_code
from sumlab.text.wordnet import read_exceptions

if TYPE_CHECKING:
    import pandas
    import pyarrow as pa

    from sumlab.text.tokens import Tokenizer
    from sumlab.topline.result import Topline

DEFAULT_WORDS = 100


def read_corpus(
    path: "str | Path | pandas.DataFrame | None" = None,
    *,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    language: str = "en",
    limit: int | None = None,
    summary_lists: str | None = None,
) -> list[Example]:
    """ACLSum, the corpus at `path`, or a data frame. The rest is as in the config's `corpus`."""
    from sumlab.corpora.tables import read
    from sumlab.engine.userscode import running
    from sumlab.formats.frames import is_frame
    from sumlab.study.config import load_config
    from sumlab.study.source import Source

    section = {
        "path": str(path) if not is_frame(path) and path else None,
        "format": format,
        "columns": columns or {},
        "limit": limit,
        "summary_lists": summary_lists,
    }
    config = load_config({"corpus": section, "language": language})
    if is_frame(path):
        return list(read.read_frame(path, config.corpus.model_dump(), config.language).examples)
    source = Source(config.corpus, config.mirror, "corpus")
    with running("reading", source.format):
        return list(read.read_corpus(source.corpus, source.settings, config.language).examples)


def summarize(
    documents: Sequence[Document],
    method: str = "lexrank",
    *,
    words: int | None = None,
    language: str = "en",
    model: str | Path | None = None,
    **params: Any,
) -> list[Summary]:
    """With `model`, a finished study's folder or "pretrained", `method` names its system."""
    found = _run("summarizers", method, params, documents, words, language, model)
    return [found[document.id] for document in documents]


def link(
    document: Document,
    method: str = "bm25",
    *,
    language: str = "en",
    model: str | Path | None = None,
    **params: Any,
) -> list[Link]:
    """The cited sentences of each of the document's queries."""
    return _run("linkers", method, params, [document], None, language, model)[document.id]


def rouge(
    candidate: str,
    references: str | Sequence[str],
    *,
    metrics: Sequence[str] = ("rouge1", "rouge2", "rougeL", "rougeSU4"),
    stem: bool = False,
    stopwords: Iterable[str] = (),
    max_words: int | None = None,
    best: bool = False,
    language: str = "en",
    reference_rule: str = "average",
    exceptions: str | Path | None = None,
) -> dict[str, dict[str, float]]:
    """Precision, recall and F1 for each metric. A newline separates sentences."""
    from sumlab.core.counts import PRF
    from sumlab.statistics.measures import precision_recall_f1
    from sumlab.text.rouge import Case, Rouge

    tokenizer = tokenizer_for(language, stem, stopwords, max_words, exceptions=exceptions)
    case = Case(
        "the candidate", candidate, [references] if isinstance(references, str) else references
    )
    counts = Rouge(tokenizer, "best" if best else reference_rule, tuple(metrics)).counts(
        without_markers([case])
    )
    rows = precision_recall_f1(counts[0]).tolist()
    return {name: dict(zip(PRF, row, strict=True)) for name, row in zip(metrics, rows, strict=True)}


def compare(
    systems: Sequence[str | Path],
    gold: str | Path | Sequence[str | Path],
    *,
    metrics: Sequence[str] = ("rouge1", "rouge2", "rougeL", "rougeSU4"),
    stem: bool = False,
    stopwords: Iterable[str] = (),
    max_words: int | None = None,
    language: str = "en",
    reference_rule: str = "average",
    exceptions: str | Path | None = None,
    average: str = "documents",
) -> "pandas.DataFrame":
    """Files of summaries against references, with paired tests against the first system."""
    import pandas

    from sumlab.evaluation.files import compare_files, read_gold
    from sumlab.text.rouge import Rouge

    def paths(given: str | Path | Sequence[str | Path]) -> list[Path]:
        return [Path(given)] if isinstance(given, str | Path) else [*map(Path, given)]

    tokenizer = tokenizer_for(language, stem, stopwords, max_words, exceptions=exceptions)
    scorer = Rouge(tokenizer, reference_rule, tuple(metrics))
    return pandas.DataFrame(compare_files(paths(systems), read_gold(paths(gold)), scorer, average))


def find_topline(
    sentences: Sequence[str],
    references: str | Sequence[str],
    words: int | None = None,
    *,
    metric: str = "rouge1",
    measure: str = "f1",
    stem: bool = False,
    language: str = "en",
    max_optima: int = 100,
    seconds: float = 60,
    max_sentences: int | None = None,
    reference_rule: str = "average",
) -> "Topline":
    """The best sets of sentences within the budget."""
    from sumlab.topline.exact import ToplineFinder

    finder = ToplineFinder(
        words,
        metric,
        measure,
        tokenizer_for(language, stem),
        max_optima,
        seconds,
        max_sentences,
        reference_rule,
    )
    return finder.find(sentences, [references] if isinstance(references, str) else references)


def load_scores(study: str | Path) -> "pa.Table":
    """A study's `scores.parquet`, given its folder."""
    from sumlab.statistics.store import SCORES

    return SCORES.arrow(Path(study, "scores.parquet"))


def tokenizer_for(
    language: str,
    stem: bool,
    stopwords: Iterable[str] = (),
    max_words: int | None = None,
    kind: str = "",
    exceptions: str | Path | None = None,
) -> "Tokenizer":
    """English gets ROUGE-1.5.5's own tokenizer, and other languages the Unicode one."""
    from sumlab.text.tokens import Tokenizer

    code = language_code(language)
    kind = kind or ("perl" if code == "en" else "unicode")
    if exceptions and not (stem and code == "en"):
        raise InputError(
            "WordNet's exceptions are looked up when English is stemmed; ask for stemming"
        )
    irregular = read_exceptions(exceptions) if exceptions else ()
    return Tokenizer(kind, stem, frozenset(stopwords), max_words, code, irregular)


def _run(
    family: str,
    method: str,
    params: Mapping[str, Any],
    documents: Sequence[Document],
    words: int | None,
    language: str,
    model: str | Path | None,
) -> dict[str, Any]:
    from sumlab.core.validation import validate
    from sumlab.engine.applying import TrainedStudy, run_untrained
    from sumlab.engine.registry import plugin_class
    from sumlab.method.identity import SystemId

    if len({document.id for document in documents}) < len(documents):
        raise InputError("two documents have the same id")
    for document in documents:
        if not document.sentences:
            raise InputError(f"the document '{document.id}' has no sentence")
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
        settings = {"words": words, "language": language_code(language)}
        return run_untrained(family, method, params, documents, settings).values
    if fixed := params.keys() - {"sentences"}:
        raise InputError(
            f"a study's system keeps its own parameters, so '{min(fixed)}' cannot be set"
        )
    budget = {"words": words, "sentences": params.get("sentences")}
    study = TrainedStudy(model, documents, budget if any(budget.values()) else {})
    return study.output(SystemId.parse(family, method)).values


def _as_in_the_default_study(
    family: str, name: str, params: Mapping[str, Any]
) -> tuple[str, Mapping[str, Any]]:
    """A system of the default study's grid can be named in place of its method."""
    from sumlab.engine.registry import plugin_names

    if name.endswith(".py") or name in plugin_names(family):
        return name, params
    from sumlab.study.config import load_config
    from sumlab.study.systems import expand

    for entry in getattr(load_config({}), family):
        for system in expand(family, entry):
            if system.id.name == name:
                return system.reference, system.method.model_dump() | dict(params)
    return name, params
