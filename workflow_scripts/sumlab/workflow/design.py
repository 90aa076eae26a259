"""A study's measures, and which of its systems are tested against which."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.clscisumm.measures import FACETS, LINKING, OFFICIAL_SUMMARIES
from sumlab.core.counts import Measure
from sumlab.core.system_ids import SystemId
from sumlab.evaluation.design import Design
from sumlab.evaluation.protocols import TESTED_WITH
from sumlab.methods.position.formula import ERRORS, LEARNED, POWER_LAW, PUBLISHED
from sumlab.methods.running.system import System
from sumlab.workflow.study import Study

# A grid with more members than this is folded into its best one.
MOST_UNFOLDED = 4


def design_of(study: Study) -> Design:
    scoring = study.config.scoring
    tests = [["position", fixed, name] for fixed in (*PUBLISHED, POWER_LAW) for name in LEARNED]
    for id in (system.id for system in study.listed):
        if id.linker and id.name in scoring.baselines.facets:
            tests.append(["facets", str(id), str(replace(id, name="*"))])
    for grid in equation_grids(study).values():
        chosen = [name for name, equation in grid.items() if equation == LEARNED[0]]
        tests += [["summarization", first, name] for first in chosen[:1] for name in grid]
    baselines = _baselines(study)
    return Design(
        measures_of(study),
        baselines,
        tests,
        _large_grids(study, baselines),
        scoring.resamples,
        TESTED_WITH,
        columns=study.config.table.measures,
    )


def _baselines(study: Study) -> dict[str, list[str]]:
    """Where none of a task's baselines is in the study, its first system serves, as in `compare`.
    So does the first of the rated systems."""
    config = study.config
    baselines, others = config.scoring.baselines.model_dump(), [*config.runs]
    others += [run.name for run in config.submissions]
    if study.rated and not set(config.rating.systems) & set(baselines["summarization"]):
        baselines["summarization"] += config.rating.systems[:1]
    for task, names in baselines.items():
        systems = [system.name for system in study.listed if system.task == task and system.method]
        if names and not set(names) & {*systems, *others}:
            names += systems[:1]
    return baselines


def measures_of(study: Study) -> dict[str, list[Measure]]:
    """For each task, in the order of the report's columns. The first ranks the systems."""
    declared = [m for metric in study.metrics.values() for m in metric.declaration.measures]
    scores_first = sorted(
        [*declared, *study.rated, *OFFICIAL_SUMMARIES], key=lambda m: not m.tested
    )
    return {
        "summarization": list(dict.fromkeys([study.objective, *scores_first])),
        "linking": list(LINKING),
        "facets": list(FACETS),
        "position": list(ERRORS),
    }


def _large_grids(study: Study, baselines: dict[str, list[str]]) -> list[list[Any]]:
    """Each one's task, and its members' names. A baseline stands by itself."""
    grids: dict[Any, list[str]] = {}
    for system in study.listed:
        if (
            system.task
            and not system.id.linker
            and system.name not in baselines.get(system.task, ())
        ):
            grids.setdefault((system.task, study.variant(system.id).pattern), []).append(
                system.name
            )
    return [[task, names] for (task, _), names in grids.items() if len(names) > MOST_UNFOLDED]


def equation_grids(study: Study) -> dict[str, dict[str, str]]:
    """Summarizers that differ in nothing but their position equation: by a label, and by name."""
    groups: dict[str, dict[str, str]] = {}
    for system in study.listed:
        ids = [system.id, *map(SystemId.at, system.candidates)]
        equation, *others = {study.variant(id).declaration.equation for id in ids}
        if system.family == "summarizers" and equation and not others:
            key = json.dumps(_all_but_the_equation(study, system))
            groups.setdefault(key, {})[system.name] = equation
    settings = [json.loads(key) for key in groups]
    labels = [_what_sets_apart(setting, settings) for setting in settings]
    return dict(zip(labels, groups.values(), strict=True))


def _all_but_the_equation(study: Study, system: System) -> dict[str, Any]:
    variant = study.variant(system.id)
    rest = {k: value for k, value in system.params.items() if value != variant.declaration.equation}
    return {"method": Path(system.method).stem, "train_on": variant.train_on, **rest}


def _what_sets_apart(setting: dict[str, Any], settings: list[dict[str, Any]]) -> str:
    varied = {k: v for k, v in setting.items() if any(other.get(k) != v for other in settings)}
    words = [
        value if isinstance(value, str) and key != "train_on" else f"{key} = {value}"
        for key, value in varied.items()
        if value not in ("", None)
    ]
    return ", ".join(words) or setting["method"]
