"""Extractive and citation-based summarization experiments. docs/api.md has the public names."""

from importlib import import_module
from pathlib import Path
from typing import Any

__version__ = "0.2.0"

# For another Snakefile's `module` directive.
SNAKEFILE = str(Path(__file__).resolve().parents[2] / "Snakefile")

# Loaded on first use, so that importing any one module stays light.
_PUBLIC = {
    "api": [
        "read_corpus",
        "summarize",
        "link",
        "rouge",
        "compare",
        "correlate",
        "check",
        "find_topline",
        "load_scores",
    ],
    "core.documents": ["Document", "Query", "Example", "Link", "Reference", "Summary"],
    "core.errors": ["InputError"],
    "methods.base": ["Context", "Declaration", "Need"],
    "methods.summarizers": ["Summarizer"],
    "methods.linkers": ["Linker"],
    "methods.facets": ["FacetClassifier"],
    "methods.features": ["Featurizer"],
    "metrics": ["Metric", "MetricDeclaration"],
    "core.counts": ["Measure"],
    "corpora": ["Corpus", "CorpusDeclaration", "Download"],
}
__all__ = [name for names in _PUBLIC.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _PUBLIC.items():
        if name in names:
            return getattr(import_module(f"sumlab.{module}"), name)
    raise AttributeError(f"module 'sumlab' has no attribute '{name}'")
