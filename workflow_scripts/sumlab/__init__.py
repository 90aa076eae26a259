"""Summarization research: summarize, link citances, score, and compare systems.

With summaries in memory, two lines give a table with intervals and significance marks:

    scores = sumlab.compare({"lead": leads, "mine": summaries}, references)
    print(sumlab.table(scores))

`help(sumlab.compare)` explains a function, and docs/api.md says which one does what.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sumlab.api.checking import check
    from sumlab.api.citances import citances
    from sumlab.api.citation_checks import check_citations
    from sumlab.api.corpora import read_corpus
    from sumlab.api.judgments import correlate
    from sumlab.api.methods import link, summarize
    from sumlab.api.results import load_scores, table
    from sumlab.api.scoring import compare, find_topline, rouge
    from sumlab.core.counts import Measure
    from sumlab.core.documents import Document, Example, Link, Query, Reference, Summary
    from sumlab.core.errors import InputError
    from sumlab.corpora import Corpus, CorpusDeclaration, Download
    from sumlab.methods.base import Context, Declaration, Need
    from sumlab.methods.facets import FacetClassifier
    from sumlab.methods.features import Featurizer
    from sumlab.methods.linkers import Linker
    from sumlab.methods.summarizers import Summarizer
    from sumlab.metrics import Metric, MetricDeclaration

__version__ = "0.2.0"

# For another Snakefile's `module` directive.
SNAKEFILE = str(Path(__file__).resolve().parents[2] / "Snakefile")

__all__ = [
    "Context",
    "Corpus",
    "CorpusDeclaration",
    "Declaration",
    "Document",
    "Download",
    "Example",
    "FacetClassifier",
    "Featurizer",
    "InputError",
    "Link",
    "Linker",
    "Measure",
    "Metric",
    "MetricDeclaration",
    "Need",
    "Query",
    "Reference",
    "Summarizer",
    "Summary",
    "check",
    "check_citations",
    "citances",
    "compare",
    "correlate",
    "find_topline",
    "link",
    "load_scores",
    "read_corpus",
    "rouge",
    "summarize",
    "table",
]
# Each name is loaded on first use, so that importing any one module stays light.
_HOMES = {
    "api.checking": ["check"],
    "api.citances": ["citances"],
    "api.citation_checks": ["check_citations"],
    "api.corpora": ["read_corpus"],
    "api.judgments": ["correlate"],
    "api.methods": ["link", "summarize"],
    "api.results": ["load_scores", "table"],
    "api.scoring": ["compare", "find_topline", "rouge"],
    "core.counts": ["Measure"],
    "core.documents": ["Document", "Example", "Link", "Query", "Reference", "Summary"],
    "core.errors": ["InputError"],
    "corpora": ["Corpus", "CorpusDeclaration", "Download"],
    "methods.base": ["Context", "Declaration", "Need"],
    "methods.facets": ["FacetClassifier"],
    "methods.features": ["Featurizer"],
    "methods.linkers": ["Linker"],
    "methods.summarizers": ["Summarizer"],
    "metrics": ["Metric", "MetricDeclaration"],
}


def __dir__() -> list[str]:
    return [*__all__, "SNAKEFILE", "__version__"]


if not TYPE_CHECKING:  # a type checker must not take every name for valid

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"sumlab.{module}"), name)
        raise AttributeError(f"module 'sumlab' has no attribute '{name}'")
