"""What study.json holds: enough to report on a study, and to apply its models to new documents."""

import json
from typing import Any

from sumlab.engine.codehash import users_files
from sumlab.engine.registry import plugin_file
from sumlab.study.comparisons import equation_grids, large_grids
from sumlab.study.plan import Plan
from sumlab.study.systems import System


def study_record(plan: Plan) -> dict[str, Any]:
    study, catalog = plan.study, plan.catalog
    systems = [s for id, s in catalog.systems.items() if not id.trained_on and not plan.lacking(id)]
    record = {
        "study": study.name,
        "folder": study.paths.folder,
        "config": study.config.model_dump(),
        "corpus": study.source.record()
        | {"name": study.corpus_name, "format": study.source.format},
        "systems": [_system_record(plan, system) for system in systems],
        "measures": study.metrics.measures(),
        "equation_grids": [grid._asdict() for grid in equation_grids(catalog)],
        "grids": large_grids(catalog),
        "metrics": [metric.reference for metric in study.metrics.by_name.values()],
        "left_out": plan.notes(),
        "warnings": study.warnings(),
    }
    return json.loads(json.dumps(record))


def _system_record(plan: Plan, system: System) -> dict[str, Any]:
    study = plan.study
    home = study.home_of(system.id)
    return study.spec(system.id) | {
        "needs": system.declaration.needs,
        "sweep": bool(system.candidates),
        "model": system.method.defines("fit") and study.models(system.id, "test"),
        "trained_in": "" if home is study else home.paths.folder,
        "users_files": users_files(plugin_file(system.id.family, system.reference)),
        "is_chance": system.declaration.is_chance,
    }
