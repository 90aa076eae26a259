"""What study.json holds: enough to report on a study, and to apply its models to new documents."""

import json
from typing import Any

from sumlab.evaluation.scored import Scored
from sumlab.workflow.checks import config_warnings
from sumlab.workflow.design import design_of, equation_grids
from sumlab.workflow.plan import SWEPT_ON, Plan
from sumlab.workflow.study import Study

_OTHER_KIND = tuple(
    f"the corpus has no {what}" for what in ("quer", "citances", "sources", "spans", "facets")
)
_WOULD_BE_PAID_FOR = (
    "cross-validation would ask a server about the train split (`validation: holdout` scores the "
    "validation split)"
)


def scored_in(study: Study) -> Scored:
    name, metrics = study.key or study.corpus_name, list(study.metrics.values())
    return Scored(
        name, study.paths.folder, metrics, study.scoring, study.with_unreferenced, design_of(study)
    )


def study_record(plan: Plan) -> dict[str, Any]:
    study, design = plan.study, design_of(plan.study)
    systems = [s for s in study.systems.values() if s.method and not plan.lacking(s)]
    grids = equation_grids(study).items()
    corpus = {
        "name": study.corpus_name,
        "whole": plan.found["whole"],
        "has_query": "query" in plan.found["capabilities"],
    }
    record = {
        "study": study.name,
        "folder": study.paths.folder,
        "config": study.config.model_dump(mode="json"),
        "corpus": study.source.record() | corpus,
        "systems": [system.model_dump(mode="json") for system in systems],
        "measures": design.measures,
        "equation_grids": [{"label": label, "equations": grid} for label, grid in grids],
        "grids": design.grids,
        "baselines": design.baselines,
        "metrics": [metric.reference for metric in study.metrics.values()],
        "judges": [
            metric.params for metric in study.metrics.values() if metric.reference == "judge"
        ],
        "left_out": _left_out(plan),
        "warnings": config_warnings(study) + sweep_warnings(plan),
    }
    return json.loads(json.dumps(record))


def sweep_warnings(plan: Plan) -> list[str]:
    found = []
    for sweep in plan.scored:
        if sweep.candidates and not sweep.trained_in and not plan.can_choose(sweep):
            others = [plan.systems[path].params for path in sweep.candidates]
            first = [
                f"{k} = {v}" for k, v in sweep.params.items() if any(o[k] != v for o in others)
            ]
            found.append(
                f"{sweep.name} takes its first setting, {', '.join(first)}, as too few documents "
                f"have gold {SWEPT_ON[sweep.family]} to choose one by."
            )
    return found


def _left_out(plan: Plan) -> dict[str, list[str]]:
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
    if study.why_not_published:
        notes[study.why_not_published] = ["the published figures"]
    return notes
