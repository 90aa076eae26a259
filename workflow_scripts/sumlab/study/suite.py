"""All that a config asks for: a study of one corpus, or one for each of several."""

from collections.abc import Mapping
from typing import Any

from sumlab.core.errors import InputError, unknown
from sumlab.study.config import CorpusConfig, load_config, merged
from sumlab.study.study import Study

DEFAULT_NAME = "combined"
# What a corpus may set for itself, beside the keys of the `corpus` section.
OWN_SETTINGS = (
    "language", "words", "sentences", "validation", "folds", "topline", "position", "submissions",
    "runs", "published", "scoring",
)  # fmt: skip


class Suite:
    def __init__(self, overlay: Mapping[str, Any]) -> None:
        self.config = config = load_config(overlay)
        self.is_combined = bool(config.corpora)
        if not self.is_combined:
            self.studies = [Study(overlay)]
        elif config.corpus.path or config.corpus.format:
            raise InputError("config: with `corpora`, give each its own path or format there")
        else:
            shared = {**overlay, "study": config.study or DEFAULT_NAME, "corpora": {}}
            by_name: dict[str, Any] = dict.fromkeys(config.corpora)
            for name, entry in config.corpora.items():
                by_name[name] = Study(merged(shared, _as_overlay(name, entry or {})), name, by_name)
            self.studies = list(by_name.values())
        self.name = self.studies[0].name
        self.folder = f"results/{self.name}"


def _as_overlay(name: str, entry: Mapping[str, Any]) -> dict[str, Any]:
    valid = [*CorpusConfig.model_fields, *OWN_SETTINGS]
    for key in entry:
        if key not in valid:
            raise InputError(f"config.corpora.{name}: {unknown('key', key, valid)}")
    if not entry.get("path") and not entry.get("format"):
        raise InputError(f"config.corpora.{name}: needs a path or a format")
    section = {key: value for key, value in entry.items() if key not in OWN_SETTINGS}
    return {key: value for key, value in entry.items() if key in OWN_SETTINGS} | {"corpus": section}
