"""Settings that are each valid, but do not fit together or with the corpus."""

from pathlib import Path

from sumlab.core.errors import InputError, unknown
from sumlab.evaluation.metrics import Metrics
from sumlab.position.formula import LEARNED, POWER_LAW, PUBLISHED
from sumlab.study.catalog import Catalog
from sumlab.study.config import Config, Entry
from sumlab.study.source import Source
from sumlab.study.systems import expand
from sumlab.text.wordnet import exception_files


def check_config(config: Config, source: Source, catalog: Catalog, metrics: Metrics) -> None:
    if len(set(config.seeds)) < len(config.seeds):
        raise InputError("config.seeds: a seed is repeated")
    stop_list = config.scoring.stopwords
    if stop_list and stop_list != "corpus" and not Path(stop_list).is_file():
        raise InputError(f"config.scoring.stopwords: {stop_list}: no such file")
    if not config.budget.limits:
        raise InputError("config: a study needs a budget; set `words`, `sentences` or both")
    if config.scoring.exceptions:
        if config.language != "en" or not config.scoring.stem:
            raise InputError("config.scoring.exceptions: they need English and `stem: true`")
        exception_files(config.scoring.exceptions)
    if config.words and config.words > (config.scoring.max_words or config.words):
        raise InputError(
            "config.scoring.max_words is below config.words, so summaries would be cut"
        )
    formulas = config.position.formulas if config.position else {}
    if taken := formulas.keys() & {*PUBLISHED, POWER_LAW, *LEARNED}:
        raise InputError(f"config.position.formulas: the name '{min(taken)}' is taken")
    _check_runs(config, source, catalog)
    _check_table(config, metrics)


def _check_table(config: Config, metrics: Metrics) -> None:
    """A system that is only on another of the study's corpora may have a row too."""
    entries = (
        [_without_corpus(entry) for entry in config.summarizers] if config.table.systems else []
    )
    systems = [system.id.name for entry in entries for system in expand("summarizers", entry)]
    declared = (metric.declaration for metric in metrics.by_name.values())
    measures = [m.name for each in declared if each.profile == "corrected" for m in each.measures]
    for key, kind, valid in (("systems", "summarizer", systems), ("measures", "measure", measures)):
        for name in getattr(config.table, key):
            if name not in valid:
                raise InputError(f"config.table.{key}: {unknown(kind, name, valid)}")


def _without_corpus(entry: Entry) -> Entry:
    return entry if isinstance(entry, str) else {k: v for k, v in entry.items() if k != "only_on"}


def _check_runs(config: Config, source: Source, catalog: Catalog) -> None:
    if (config.submissions or config.runs) and not source.declaration.has_topics:
        raise InputError("config: submissions and runs need a corpus of CL-SciSumm topics")
    if config.runs and not source.declaration.official_gold:
        raise InputError("config.runs: other systems' runs need CL-SciSumm's own test set")
    names = [submission.name for submission in config.submissions]
    if len(set(names)) < len(names):
        raise InputError("config.submissions: two have the same name")
    for name, folder in config.runs.items():
        if not Path(folder).is_dir():
            raise InputError(f"config.runs.{name}: {folder}: no such folder")
        if name in names or any(id.name == name for id in catalog.systems):
            raise InputError(f"config.runs: the name '{name}' is taken by a system")
