"""Settings that are each valid, but do not fit together or with the corpus."""

from pathlib import Path

from sumlab.core.budget import Budget
from sumlab.core.errors import InputError, unknown
from sumlab.core.plugins.registry import TASKS
from sumlab.methods.base import EQUATIONS
from sumlab.methods.position.formula import LEARNED, POWER_LAW, PUBLISHED
from sumlab.methods.summarizers import Summarizer
from sumlab.text.wordnet import exception_files
from sumlab.workflow.design import measures_of
from sumlab.workflow.entries import expand
from sumlab.workflow.study import Study


def check_study(study: Study) -> None:
    config = study.config
    if len(set(config.seeds)) < len(config.seeds):
        raise InputError("config.seeds: a seed is repeated")
    stop_list = config.scoring.stopwords
    if isinstance(stop_list, str) and stop_list != "corpus" and not Path(stop_list).is_file():
        raise InputError(f"config.scoring.stopwords: {stop_list}: no such file")
    if not config.budget.limits:
        raise InputError("config: a study needs a budget; set `words`, `sentences` or both")
    if isinstance(config.scoring.exceptions, str):
        exception_files(config.scoring.exceptions)
    if config.words and config.words > (config.scoring.max_words or config.words):
        raise InputError(
            "config.scoring.max_words is below config.words, so summaries would be cut"
        )
    checks = _check_equations, _check_baselines, _check_runs, _check_judgments, _check_table
    for check in (*checks, _check_published, _check_rivals):
        check(study)


def config_warnings(study: Study) -> list[str]:
    """Of what the config asks for but does not get."""
    found = []
    for id, variant in study.variants.items():
        if isinstance(variant.method, Summarizer) and not variant.candidates:
            asked, given = variant.method.asked_budget, study.own_budget(id) or Budget()
            if any(given.limits[unit] < count for unit, count in asked.limits.items()):
                found.append(
                    f"{id.name} asks for {asked}, but gets the study's {given}. "
                    "Raise the study's budget, and give the other systems their own."
                )
    return list(dict.fromkeys(found))


def _check_equations(study: Study) -> None:
    built_in = [*PUBLISHED, POWER_LAW, *LEARNED]
    formulas = study.config.position.formulas if study.config.position else {}
    if taken := formulas.keys() & built_in:
        raise InputError(f"config.position.formulas: the name '{min(taken)}' is taken")
    for system in study.systems.values():
        equation = study.variant(system.id).declaration.equation
        if equation and (provider := system.inputs.get(EQUATIONS.path)):
            valid = [*built_in, *study.systems[provider].params["formulas"]]
            if equation not in valid:
                problem = unknown("equation", equation, valid)
                raise InputError(f"config.{system.family}.{system.name}: {problem}")


def _check_baselines(study: Study) -> None:
    """A default baseline that the study does not run is simply not compared with."""
    runs = [*study.config.runs, *(submission.name for submission in study.config.submissions)]
    for task in TASKS.values():
        valid = [system.name for system in study.listed if system.task == task] + runs
        for name in (study.overlay.get("scoring") or {}).get("baselines", {}).get(task, []):
            if name not in valid:
                raise InputError(f"config.scoring.baselines: {unknown('system', name, valid)}")


def _check_rivals(study: Study) -> None:
    summarizers = [system for system in study.listed if system.family == "summarizers"]
    names = [system.name for system in summarizers]
    for metric in study.metrics.values():
        if (rival := metric.declaration.against) and rival not in names:
            problem = unknown("summarizer", rival, names)
            raise InputError(f"config.scoring.metrics.{metric.name}.against: {problem}")
    if study.objective_metric.declaration.against and any(s.candidates for s in summarizers):
        raise InputError(
            f"config.scoring.objective: a sweep cannot be chosen by {study.objective.name}, which "
            "needs another system; put the parameter in the name, to get a system for each value"
        )


def _check_table(study: Study) -> None:
    """A system that is only on another of the study's corpora may have a row too."""
    config = study.config
    entries = config.summarizers if config.table.systems or config.rating.systems else []
    systems = [variant.id.name for entry in entries for variant in expand("summarizers", entry)]
    declared = (metric.declaration for metric in study.metrics.values())
    measures = [m.name for each in declared if each.profile == "corrected" for m in each.measures]
    measures += [measure.name for measure in study.rated]
    for name in config.rating.systems:
        if name not in [*systems, "topline"]:
            raise InputError(f"config.rating.systems: {unknown('summarizer', name, set(systems))}")
    for key, kind, valid in (("systems", "summarizer", systems), ("measures", "measure", measures)):
        for name in getattr(config.table, key):
            if name not in valid:
                raise InputError(f"config.table.{key}: {unknown(kind, name, set(valid))}")


def _check_judgments(study: Study) -> None:
    if study.config.judgments:
        from sumlab.judgments.filled_sheets import check_ratings, read_ratings

        rating = study.config.rating
        ratings = read_ratings(study.config.judgments, rating.encoding)
        check_ratings(ratings, rating.criteria, rating.scale)


def _check_published(study: Study) -> None:
    measures = {measure.name for measure in measures_of(study)["summarization"]}
    for row in study.source.config.published:
        for name, value in (row.model_extra or {}).items():
            where = f"config.published.{row.name}"
            if name not in measures:
                raise InputError(f"{where}: {unknown('measure', name, measures)}")
            if name.endswith("_f1") and value > 1:
                raise InputError(f"{where}: {name} is from 0 to 1; write {value / 100:.4g}")


def _check_runs(study: Study) -> None:
    config, source = study.config, study.source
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
        if name in names or any(id.name == name for id in study.variants):
            raise InputError(f"config.runs: the name '{name}' is taken by a system")
