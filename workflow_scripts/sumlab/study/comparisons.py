"""Which of a study's systems are tested against which."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from sumlab.engine.registry import TASKS
from sumlab.position.formula import LEARNED, POWER_LAW, PUBLISHED
from sumlab.study.catalog import Catalog
from sumlab.study.systems import System

# A grid with more members than this is folded into its best one.
MOST_UNFOLDED = 4


class EquationGrid(NamedTuple):
    """Summarizers that differ in nothing but their position equation."""

    label: str
    equations: dict[str, str]  # by system


def paired_tests(catalog: Catalog) -> list[list[str]]:
    """Each test's task, its baseline, and a pattern for the systems that are compared with it."""
    named = catalog.config.scoring.baselines.model_dump()
    tests = [[task, name, "*"] for task, names in named.items() for name in names]
    for system in catalog.listed("facets"):
        if system.id.linker and system.id.name in named["facets"]:
            tests.append(["facets", str(system.id), str(replace(system.id, name="*"))])
    tests += [
        ["position", name, learned] for name in (*PUBLISHED, POWER_LAW) for learned in LEARNED
    ]
    for grid in equation_grids(catalog):
        chosen = [name for name, equation in grid.equations.items() if equation == LEARNED[0]]
        tests += [["summarization", first, name] for first in chosen[:1] for name in grid.equations]
    return tests


def large_grids(catalog: Catalog) -> list[list[Any]]:
    """Each one's task, and its members' names. A baseline stands by itself."""
    grids, baselines = [], catalog.config.scoring.baselines.model_dump()
    for family, task in TASKS.items():
        by_pattern: dict[str, list[str]] = {}
        for system in catalog.listed(family):
            if not system.id.linker and system.id.name not in baselines[task]:
                by_pattern.setdefault(system.pattern, []).append(system.id.name)
        grids += [[task, names] for names in by_pattern.values() if len(names) > MOST_UNFOLDED]
    return grids


def equation_grids(catalog: Catalog) -> list[EquationGrid]:
    groups: dict[str, dict[str, str]] = {}
    for system in catalog.listed("summarizers"):
        equations = {member.declaration.equation for member in (system, *system.candidates)}
        if len(equations) == 1 and system.declaration.equation:
            key = json.dumps(_all_but_the_equation(system))
            groups.setdefault(key, {})[str(system.id)] = system.declaration.equation
    settings = [json.loads(key) for key in groups]
    return [
        EquationGrid(_what_sets_apart(setting, settings), equations)
        for setting, equations in zip(settings, groups.values(), strict=True)
    ]


def _all_but_the_equation(system: System) -> dict[str, Any]:
    params = system.method.model_dump(mode="json")
    rest = {key: value for key, value in params.items() if value != system.declaration.equation}
    return {"method": Path(system.reference).stem, "train_on": system.train_on, **rest}


def _what_sets_apart(setting: dict[str, Any], settings: list[dict[str, Any]]) -> str:
    varied = {k: v for k, v in setting.items() if any(other.get(k) != v for other in settings)}
    words = [
        value if isinstance(value, str) and key != "train_on" else f"{key} = {value}"
        for key, value in varied.items()
        if value not in ("", None)
    ]
    return ", ".join(words) or setting["method"]
