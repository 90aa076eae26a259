"""Resolving each of a study's systems, once: its inputs, models, seeds, budget and signature."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.budget import Budget
from sumlab.core.errors import InputError, unknown
from sumlab.core.hashing import content_hash, digest
from sumlab.engine.codehash import code_hash, users_files
from sumlab.engine.families import writes
from sumlab.engine.registry import TASKS, plugin_file
from sumlab.engine.system import System
from sumlab.method import EQUATIONS, GOLD_SPANS, TOPLINES, Declaration, Need
from sumlab.method.identity import SystemId
from sumlab.study.entries import Variant
from sumlab.study.study import Study
from sumlab.study.variants import declared_by
from sumlab.summarizers import Summarizer

Fields = dict[str, Any]  # some of a `System`'s


class Resolver:
    """A system's *home* is the study that trains it: its own, or that of `train_on`."""

    def __init__(self, studies: Sequence[Study]) -> None:
        self._studies = {study.key: study for study in studies}
        self._open: set[tuple[str, SystemId]] = set()
        for study in studies:
            study.systems |= {system.path: system for system in _made_from_gold(study)}

    def resolve_all(self, study: Study) -> None:
        for id in study.variants:
            self.resolve(study, id)
        # The baseline labels the same spans, since 1B means little without it.
        named = study.config.scoring.baselines.facets
        baselines = [name for name in named if SystemId("facets", name) in study.variants]
        for run in study.config.submissions:
            ids = [SystemId("summarizers", run.summarizer), SystemId("linkers", run.linker)]
            ids += [
                SystemId("facets", name, linker=run.linker) for name in (run.facets, *baselines)
            ]
            for id in ids:
                if problem := _why_missing(study, id):
                    raise InputError(f"config.submissions.{run.name}: {problem}")
                self.resolve(study, id)
        listed = {id: number for number, id in enumerate(study.variants.listed)}
        found = [s for s in study.systems.values() if replace(s.id, linker="") in listed]
        study.listed = sorted(found, key=lambda system: listed[replace(system.id, linker="")])

    def resolve(self, study: Study, id: SystemId) -> System:
        if id.path not in study.systems:
            if (study.key, id) in self._open:
                raise InputError(f"config.{id.family}.{id}: needs its own output")
            self._open.add((study.key, id))
            study.systems[id.path] = self._system(study, id)
        return study.systems[id.path]

    def _system(self, study: Study, id: SystemId) -> System:
        variants = self._studies[id.trained_on or study.key].variants
        variant = variants[id.owner_of_model]
        if id.linker:
            variant = replace(
                variant, method=variant.method.model_copy(update={"linker": id.linker})
            )
        home, declared = (
            self._studies[id.trained_on or variant.train_on or study.key],
            declared_by(variant),
        )
        marks = str(replace(id, name="", candidate=0))
        fields = _as_declared(study, id, variant, declared) | _budget(study, variant)
        if variant.candidates:
            ids = [replace(id, candidate=number + 1) for number in range(variant.candidates)]
            candidates = [self.resolve(study, each) for each in ids]
            fields["candidates"] = [candidate.path for candidate in candidates]
            fields["own_budget"] = max(
                (c.own_budget for c in candidates if c.own_budget), default=None
            )
            fields["choice"] = home.paths.choice(id.owner_of_model)
        else:
            fields["batch"] = f"{id.family}/{variants.batches[variant.id]}{marks}"
            fields |= self._inputs(study, home, id, declared)
        system = System(**fields)
        owner = None
        if home is not study or id.linker:
            owner = self.resolve(home, id.owner_of_model)
        fields |= _inherited(study, system, variant, declared, home, owner)
        if owner:
            fields |= owner.model_dump(include={"model", "model_seeds"})
            fields["fold_models"] = owner.fold_models if home is study else ""
        elif variant.method.defines("fit") and not variant.candidates:
            fields |= _own_models(study, System(**fields), declared)
        return System(**fields)

    def _inputs(self, study: Study, home: Study, id: SystemId, declared: Declaration) -> Fields:
        fields: Fields = {"inputs": {}, "training_inputs": {}}
        fits_here = home is study and not id.linker
        for need in [*declared.needs, *(declared.training_needs if fits_here else ())]:
            wanted = self._provider(study, home, Need(*need))
            if problem := _why_missing(home if wanted.trained_on else study, wanted):
                if not _was_narrowed(study, id, wanted):
                    raise InputError(f"config.{id.family}.{id}: {problem}")
                fields["left_out"] = f"the config has no {wanted.family} '{wanted}'"
                continue
            name, path = Need(*need).path, self.resolve(study, wanted).path
            if need in declared.needs:
                fields["inputs"][name] = path
            if fits_here and need != GOLD_SPANS:  # `fit` has the gold in its examples
                fields["training_inputs"][name] = path
        return fields

    def _provider(self, study: Study, home: Study, need: Need) -> SystemId:
        """A system that was trained on another corpus gets what learns as it was made there."""
        id = SystemId.parse(*need)
        variant = home.variants.get(id.owner_of_model)
        if home is study or not variant or variant.train_on or _why_missing(home, id):
            return id
        learns = any(each.model or each.candidates for each in home.lineage(self.resolve(home, id)))
        return replace(id, trained_on=home.key) if learns else id


def _why_missing(study: Study, id: SystemId) -> str:
    if id.linker and (problem := _why_missing(study, SystemId("linkers", id.linker))):
        return problem
    if id.owner_of_model in study.variants or id.path in study.systems:
        return ""
    if id.path in (TOPLINES.path, EQUATIONS.path):
        return f"needs {id.family}, which the config turns off"
    valid = [other.name for other in study.variants.listed if other.family == id.family]
    return unknown(f"name under {id.family}", id.name, valid)


def _was_narrowed(study: Study, id: SystemId, missing: SystemId) -> bool:
    """An overlay that narrows one list should not have to narrow all the others."""
    is_stage = missing.family in (TOPLINES.family, EQUATIONS.family)
    is_narrowed = is_stage or bool({missing.family, "linkers"} & study.overlay.keys())
    return is_narrowed and id.family not in study.overlay


def _made_from_gold(study: Study) -> Iterable[System]:
    spans = GOLD_SPANS
    yield System(**spans._asdict(), batch=spans.path, protocol="agreement", version=spans.name)
    if topline := study.config.topline:
        shared: Fields = {"batch": TOPLINES.path, "protocol": "topline", "version": digest(topline)}
        shared["labels"] = [f"topline:{topline.metric}-{topline.measure}"]
        yield System(**TOPLINES._asdict(), batch=TOPLINES.path)
        yield System(family="summarizers", name="topline", **shared)
        yield System(family="summarizers", name="topline-greedy", **shared)


def _as_declared(study: Study, id: SystemId, variant: Variant, declared: Declaration) -> Fields:
    file = plugin_file(id.family, variant.reference)
    # A file that comes with the corpus's download may not be there yet.
    files = [str(path) for path in declared.files if not study.source.brings(path)]
    for path in files:
        if not Path(path).exists():
            raise InputError(f"config.{id.family}.{id}: {path}: no such file")
    return {
        "family": id.family,
        "name": str(id),
        "method": variant.reference,
        "params": variant.method.model_dump(mode="json"),
        "language": study.config.language,
        "requires": declared.requires,
        "resources": declared.resources(),
        "fit_resources": declared.resources(fitting=True),
        "fit_apart": declared.fit_apart,
        "files": {path: content_hash(path) for path in files},
        "users_files": users_files(file),
        "replicates": variant.method.defines("replicate"),
        "grid": variant.pattern,
        "equation": declared.equation,
        "is_chance": declared.is_chance,
    }


def _budget(study: Study, variant: Variant) -> Fields:
    """A system's own budget in sentences lifts a word budget that the config did not set."""
    method, config = variant.method, study.config
    if not isinstance(method, Summarizer):
        return {}
    is_lifted = list(method.asked_budget.limits) == ["sentences"] and "words" not in study.overlay
    room = Budget.of(None if is_lifted else config.words, config.sentences)
    fields: Fields = {**room.limits, "own_budget": method.asked_budget.within(room)}
    if writes(method) or method.defines("predict_batch"):
        fields["sentence_breaks"] = config.scoring.sentence_breaks
    return fields


def _inherited(
    study: Study,
    system: System,
    variant: Variant,
    declared: Declaration,
    home: Study,
    owner: System | None,
) -> Fields:
    """What follows from the systems that it is made from."""
    config = study.config
    parts = [study.systems[path] for path in system.parts] + ([owner] if owner else [])
    # Vectors, features and equations are made once, with the first seed.
    is_random = declared.random or any(len(part.seeds) > 1 for part in parts)
    seeds = config.seeds if is_random and system.family in TASKS else config.seeds[:1]
    labels = {label for part in parts if part.method for label in part.labels}
    labels = {label for label in labels if not label.startswith("own-budget")} | {declared.label}
    if variant.method.defines("fit"):
        labels.add(f"training:{config.training_documents}-at-most")
    if system.own_budget and system.own_budget != config.budget:
        limits = (f"{unit}={count}" for unit, count in system.own_budget.limits.items())
        labels.add(f"own-budget:{','.join(limits)}")
    own = system.model_dump(include={"params", "words", "sentences", "language", "files"})
    code = code_hash(plugin_file(system.family, system.method))
    fields: Fields = {
        "seeds": seeds,
        "version": digest(code, own, seeds, [p.version for p in parts]),
    }
    if home is study:
        fields["given"] = sorted({name for part in parts for name in part.given})
    else:
        fields["trained_in"] = home.paths.folder
        labels.add(f"train:{home.key}-{home.config.validation}")
    return fields | {"labels": sorted(labels - {""})}


def _own_models(study: Study, system: System, declared: Declaration) -> Fields:
    """Where its models go, and what they learn from."""

    def folder(part: str) -> str:
        shared = study.paths.models(system.batch, part)
        return shared if system.batch == system.path else f"{shared}/{system.name}"

    fields: Fields = {"model": folder("test"), "model_seeds": system.seeds}
    if not declared.cross_validated:
        return fields | {"model": _borrowed(study, system) or folder("all")}
    fields |= {"fold_models": folder(study.training_part), "learns_from": [study.training_part]}
    if system.family == EQUATIONS.family:
        # They are chosen on the validation split. The paper's protocol has no folds.
        fields |= {"learns_from": ["train", "dev"], "protocol": system.params["protocol"]}
        if fields["protocol"] == "same-corpus":
            fields["learns_from"] += ["test"] if study.config.score_test else []
            fields |= {"fold_models": "", "given": ["same-corpus"]}
    return fields


def _borrowed(study: Study, system: System) -> str:
    """Another study's vectors, if they are the ones that this study would train."""
    lender = study.config.vectors_from
    if not lender or system.family != "vectors":
        return ""
    for location in (lender, lender + study.location.removeprefix(study.name)):
        stamp = Path("results", location, "models", system.path, "all", "digest.txt")
        if stamp.is_file() and stamp.read_text() == study.model_digest(system):
            return str(stamp.parent)
    return ""
