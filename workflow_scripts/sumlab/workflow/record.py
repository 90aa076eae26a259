"""What study.json holds: enough to report on a study, and to apply its models to new documents."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sumlab.core.folds import model_folder
from sumlab.core.plugins.code_hash import users_files
from sumlab.core.plugins.registry import plugin_file
from sumlab.methods.base import EQUATIONS, Method
from sumlab.methods.running.families import writes
from sumlab.methods.running.system import Description, System
from sumlab.workflow.checks import config_warnings
from sumlab.workflow.config import load_config
from sumlab.workflow.design import equation_grids
from sumlab.workflow.study import Study

if TYPE_CHECKING:
    from sumlab.workflow.plan import Plan

_OTHER_KIND = tuple(
    f"the corpus has no {what}" for what in ("quer", "citances", "sources", "spans", "facets")
)
_WOULD_BE_PAID_FOR = (
    "cross-validation would ask a server about the train split (`validation: holdout` scores the "
    "validation split)"
)


def study_record(plan: "Plan") -> dict[str, Any]:
    study, design = plan.study, plan.design
    systems = [plan.signed(s) for s in study.systems.values() if s.method and not plan.lacking(s)]
    grids = equation_grids(study).items()
    corpus = {
        "name": study.corpus_name,
        "whole": plan.found["whole"],
        "revision": plan.found["revision"],
        "has_query": "query" in plan.found["capabilities"],
    }
    record = {
        "study": study.name,
        "folder": study.paths.folder,
        "config": _resolved_config(plan),
        "corpus": study.source.record() | corpus,
        "systems": [system.model_dump(mode="json") for system in systems],
        "descriptions": {s.path: _description(study, s).model_dump(mode="json") for s in systems},
        "measures": design.measures,
        "equation_grids": [{"label": label, "equations": grid} for label, grid in grids],
        "grids": design.grids,
        "baselines": design.baselines,
        "metrics": [metric.reference for metric in study.metrics.values()],
        "judges": [
            metric.params
            for metric in study.metrics.values()
            if metric.reference in ("judge", "pairwise")
        ],
        "left_out": _left_out(plan),
        "warnings": config_warnings(study) + plan.sweep_warnings(),
    }
    return json.loads(json.dumps(record))


def _resolved_config(plan: "Plan") -> dict[str, Any]:
    config = plan.study.config.model_dump(mode="json") | {"validation": plan.validation}
    if EQUATIONS.path not in plan.systems:
        config["position"] = None
    if why_not_published(plan):
        config["published"] = []
    return config


def why_not_published(plan: "Plan") -> str:
    """Published figures compare only under their own protocol. Of a user's, sumlab knows none."""
    config = plan.study.config
    if not config.published:
        return ""
    differences = {"the study has a slice of the corpus": config.corpus.limit is not None}
    if "published" not in plan.study.overlay:
        usual = load_config(plan.study.source.declaration.usual)
        validation = usual.validation or plan.found["default_validation"]
        differences |= {
            "the abstracts are removed": not config.corpus.abstract,
            f"their budget is {usual.budget}": config.budget != usual.budget,
            f"their validation is {validation}": plan.validation != validation,
            "their scoring is another": config.scoring.rules != usual.scoring.rules,
        }
    return next((why for why, differs in differences.items() if differs), "")


def _description(study: Study, system: System) -> Description:
    """The job that writes study.json adds the files that the system was seen to read."""
    variant, models = study.variant(system.id), study.models_folder(system)
    code = users_files(plugin_file(system.family, system.method))
    beside = Path(system.method).parent
    return Description(
        about=_about(variant.method),
        grid=variant.pattern,
        is_chance=variant.declaration.is_chance,
        writes=writes(variant.method),
        own_budget=study.own_budget(system.id),
        is_cross_validated=study.is_cross_validated(system),
        model=models and str(model_folder(models, system.seeds[0])),
        choice=study.choice_file(system),
        files=study.declared_files(system.id) | {str(beside / name): code[name] for name in code},
    )


def _about(method: Method) -> str:
    kind = type(method)
    text = kind.__doc__ or getattr(sys.modules.get(kind.__module__), "__doc__", None) or ""
    return " ".join(text.partition("\n\n")[0].split())[:300]


def _left_out(plan: "Plan") -> dict[str, list[str]]:
    """For each reason, what it leaves out."""
    study, notes = plan.study, dict[str, list[str]]()
    for system in study.listed:
        reason = plan.lacking(system) if system.task else ""
        # Nobody asked for a default system of a kind that this corpus is not for.
        is_asked = system.family in study.overlay or not reason.startswith(_OTHER_KIND)
        if reason and is_asked:
            notes.setdefault(reason, []).append(system.title)
    for metric in study.asked_metrics:
        if metric.name not in study.metrics and not metric.is_standard:
            reason = f"the language '{study.config.language}' is not supported"
            notes.setdefault(reason, []).append(f"metrics/{metric.name}")
    spared = [system.title for system in plan.scored if plan.spares_train(system, "dev")]
    on_test_alone = set(plan.added_metrics("test")) - set(plan.added_metrics("dev"))
    for name in [*spared, *(f"metrics/{name}" for name in sorted(on_test_alone))]:
        notes.setdefault(_WOULD_BE_PAID_FOR, []).append(f"{name} on dev documents")
    if reason := why_not_published(plan):
        notes[reason] = ["the published figures"]
    return notes
