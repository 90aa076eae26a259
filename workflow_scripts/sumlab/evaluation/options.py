"""From the options of a command, or of the API, to an evaluator."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sumlab.core.counts import REFERENCE_RULES, SENTENCE_BREAKS
from sumlab.core.errors import InputError, unknown
from sumlab.text.language_codes import language_code
from sumlab.text.wordnet import read_exceptions

if TYPE_CHECKING:
    from sumlab.evaluation.evaluator import Evaluator

# Each is a kind of ROUGE, or an entry as under the config's `scoring.metrics`.
Metrics = Sequence[str | Path | Mapping[str, Any]]
ROUGE = ("rouge1", "rouge2", "rougeL", "rougeSU4")


def token_settings(
    language: str | None,
    stem: bool,
    stopwords: Iterable[str] = (),
    max_words: int | None = None,
    kind: str = "",
    exceptions: str | Path | None = None,
) -> dict[str, Any]:
    """The arguments of `Tokenizer`. English gets ROUGE-1.5.5's own, and others the Unicode one."""
    code = language_code(language)
    if exceptions and not (stem and code == "en"):
        raise InputError(
            "WordNet's exceptions are looked up when English is stemmed; ask for stemming"
        )
    return {
        "kind": kind or ("perl" if code == "en" else "unicode"),
        "stem": stem,
        "stopwords": frozenset(stopwords),
        "max_words": max_words,
        "language": code,
        "exceptions": read_exceptions(exceptions) if exceptions else (),
        **({"assumes_english": True} if language is None and not kind else {}),
    }


def with_length(metrics: Metrics) -> Metrics:
    return metrics if "words" in metrics else [*metrics, "words"]


def evaluator_for(
    metrics: Metrics,
    tokens: Mapping[str, Any],
    references: str,
    sentence_breaks: str,
    average: str = "documents",
) -> "Evaluator":
    from sumlab.evaluation.evaluator import Evaluator
    from sumlab.evaluation.metric_specs import load_metrics
    from sumlab.metrics import Scoring

    for what, value, valid in (
        ("rule for references", references, REFERENCE_RULES),
        ("sentence_breaks", sentence_breaks, SENTENCE_BREAKS),
        ("average", average, ("documents", "pooled")),
    ):
        if value not in valid:
            raise InputError(unknown(what, value, valid))
    entries: list[Any] = [dict(m) if isinstance(m, Mapping) else str(m) for m in metrics]
    if kinds := list(filter(_is_kind_of_rouge, entries)):
        entries = [{"metric": "rouge", "kinds": kinds}, *(e for e in entries if e not in kinds)]
    specs, language = load_metrics(entries, "metrics"), tokens["language"]
    for spec in specs:
        if not spec.can_score(language):
            raise InputError(f"the metric {spec.name} cannot score the language '{language}'")
    names = [measure.name for spec in specs for measure in spec.declaration.measures]
    if len(set(names)) < len(names):
        raise InputError("rouge-score's measures have the names of ROUGE's; ask for one at a time")
    with_unreferenced = not any(spec.declaration.needs_references for spec in specs)
    scoring = Scoring(language, references, average, sentence_breaks, tokens, with_unreferenced)
    return Evaluator(specs, scoring)


def _is_kind_of_rouge(entry: object) -> bool:
    is_name = isinstance(entry, str) and not entry.endswith(".py")
    return is_name and str(entry).startswith("rouge") and entry not in ("rouge", "rouge-score")
