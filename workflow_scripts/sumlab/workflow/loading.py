"""From a config to its studies: one, or one for each of its corpora."""

from collections.abc import Mapping
from typing import Any

from sumlab.core.errors import InputError, unknown
from sumlab.workflow.checks import check_study
from sumlab.workflow.config import CorpusConfig, load_config, merged
from sumlab.workflow.resolving import Resolver
from sumlab.workflow.study import Study

DEFAULT_NAME = "combined"
# What a corpus may set for itself, beside the keys of the `corpus` section.
OWN_SETTINGS = (
    "language", "words", "sentences", "validation", "folds", "topline", "position", "submissions",
    "runs", "published", "scoring", "rating", "judgments",
)  # fmt: skip


def load_studies(overlay: Mapping[str, Any]) -> list[Study]:
    config = load_config(overlay)
    if not config.corpora:
        studies = [Study(overlay)]
    elif config.corpus.path or config.corpus.format or config.corpus.hub:
        raise InputError("config: with `corpora`, give each its own path or format there")
    else:
        shared = {**overlay, "study": config.study or DEFAULT_NAME, "corpora": {}}
        studies = [
            Study(merged(shared, _as_overlay(name, entry or {})), name, config.corpora)
            for name, entry in config.corpora.items()
        ]
    resolver = Resolver(studies)
    for study in studies:
        resolver.resolve_all(study)
    for study in studies:
        check_study(study)
    return studies


def _as_overlay(name: str, entry: Mapping[str, Any]) -> dict[str, Any]:
    valid = [*CorpusConfig.model_fields, *OWN_SETTINGS]
    for key in entry:
        if key not in valid:
            raise InputError(f"config.corpora.{name}: {unknown('key', key, valid)}")
    if not any(map(entry.get, ("path", "format", "hub"))):
        raise InputError(f"config.corpora.{name}: needs a path or a format, or a name under `hub`")
    section = {key: value for key, value in entry.items() if key not in OWN_SETTINGS}
    return {key: value for key, value in entry.items() if key in OWN_SETTINGS} | {"corpus": section}
