"""Resolving each of a study's systems, once: its inputs, models, seeds, budget and signature."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sumlab.core.errors import InputError, unknown
from sumlab.core.hashing import content_hash, digest
from sumlab.core.plugins.code_hash import code_hash, users_files
from sumlab.core.plugins.registry import (
    METHOD_FAMILIES,
    TASKS,
    plugin_class,
    plugin_file,
    plugin_names,
)
from sumlab.core.system_ids import SystemId
from sumlab.methods.base import EQUATIONS, GOLD_SPANS, TOPLINES, Declaration, Method, Need
from sumlab.methods.running.families import writes
from sumlab.methods.running.system import System
from sumlab.methods.summarizers import Summarizer
from sumlab.workflow.entries import Variant
from sumlab.workflow.study import Study
from sumlab.workflow.variants import declared_by


class Resolver:
    """A system's *home* is the study that trains it: its own, or that of `train_on`."""

    def __init__(self, studies: Sequence[Study]) -> None:
        self._studies = {study.key: study for study in studies}
        self._open: set[tuple[str, SystemId]] = set()
        for study in studies:
            study.systems |= {system.path: system for system in _made_from_gold(study)}

    def resolve_all(self, study: Study) -> None:
        for id in list(study.variants):  # they grow by what is supplied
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
        variant = self._studies[id.trained_on or study.key].variants.of(id)
        home = self._studies[id.trained_on or variant.train_on or study.key]
        declared = declared_by(variant)
        system = _as_declared(study, id, variant, declared)
        _give_budget(system, variant.method, study)
        if variant.candidates:
            self._give_candidates(system, variant.candidates, study, home)
        else:
            self._give_inputs(system, declared, study, home)
        parts = [study.systems[path] for path in system.parts]
        if home is not study or id.linker:
            parts.append(owner := self.resolve(home, id.owner_of_model))
            _use_models_of(owner, system, study, home)
        _inherit(system, parts, declared, study)
        if home is study and not id.linker and variant.method.defines("fit") and system.batch:
            _give_own_models(system, declared, study)
        return system

    def _give_candidates(self, sweep: System, count: int, study: Study, home: Study) -> None:
        ids = [replace(sweep.id, candidate=number) for number in range(1, count + 1)]
        candidates = [self.resolve(study, id) for id in ids]
        sweep.candidates = [candidate.path for candidate in candidates]
        sweep.own_budget = max((c.own_budget for c in candidates if c.own_budget), default=None)
        sweep.choice = home.paths.choice(sweep.id.owner_of_model)

    def _give_inputs(
        self, system: System, declared: Declaration, study: Study, home: Study
    ) -> None:
        fits_here = home is study and not system.id.linker
        for need in [*declared.needs, *(declared.training_needs if fits_here else ())]:
            for place in (study, home):
                _supply(place, system, SystemId.parse(*need))
            wanted = self._provider(study, home, Need(*need))
            if problem := _why_missing(home if wanted.trained_on else study, wanted):
                if not _was_narrowed(study, system.family, wanted.family):
                    raise InputError(f"config.{system.family}.{system.name}: {problem}")
                system.left_out = f"the config has no {wanted.family} '{wanted}'"
                continue
            name, provider = Need(*need).path, self.resolve(study, wanted).path
            if need in declared.needs:
                system.inputs[name] = provider
            if fits_here and need != GOLD_SPANS:  # `fit` has the gold in its examples
                system.training_inputs[name] = provider

    def _provider(self, study: Study, home: Study, need: Need) -> SystemId:
        """A system that was trained on another corpus gets what learns as it was made there."""
        id = SystemId.parse(*need)
        variant = home.variants.get(id.owner_of_model)
        if home is study or not variant or variant.train_on or _why_missing(home, id):
            return id
        learns = any(each.model or each.candidates for each in home.lineage(self.resolve(home, id)))
        return replace(id, trained_on=home.key) if learns else id


def _supply(study: Study, system: System, id: SystemId) -> None:
    """A need that names no entry of the config is the built-in method of that name, if there is
    one. It runs with its defaults, and gets no place in the results."""
    is_built_in = id.family in METHOD_FAMILIES and id.name in plugin_names(id.family)
    if is_built_in and id.owner_of_model not in study.variants:
        # Whoever narrows a list does so to save time, and a default system must not undo that.
        is_quick = id.family in TASKS and plugin_class(id.family, id.name).fit is Method.fit
        if is_quick or not _was_narrowed(study, system.family, id.family):
            study.variants.supply(id)


def _why_missing(study: Study, id: SystemId) -> str:
    if id.linker and (problem := _why_missing(study, SystemId("linkers", id.linker))):
        return problem
    if id.owner_of_model in study.variants or id.path in study.systems:
        return ""
    if id.path in (TOPLINES.path, EQUATIONS.path):
        return f"needs {id.family}, which the config turns off"
    valid = [other.name for other in study.variants.listed if other.family == id.family]
    return unknown(f"name under {id.family}", id.name, valid)


def _was_narrowed(study: Study, family: str, missing: str) -> bool:
    """An overlay that narrows one list should not have to narrow all the others."""
    is_stage = missing in (TOPLINES.family, EQUATIONS.family)
    is_narrowed = is_stage or missing in study.overlay or "linkers" in study.overlay
    return is_narrowed and family not in study.overlay


def _made_from_gold(study: Study) -> Iterator[System]:
    yield System(**GOLD_SPANS._asdict(), batch=GOLD_SPANS.path, protocol="agreement")
    if topline := study.config.topline:
        exact = System(**TOPLINES._asdict(), batch=TOPLINES.path, version=digest(topline))
        yield exact
        goal = {"protocol": "topline", "labels": [f"topline:{topline.metric}-{topline.measure}"]}
        for name in ("topline", "topline-greedy"):
            yield exact.model_copy(update={"family": "summarizers", "name": name} | goal)


def _as_declared(study: Study, id: SystemId, variant: Variant, declared: Declaration) -> System:
    # A file that comes with the corpus's download may not be there yet.
    files = [str(path) for path in declared.files if not study.source.brings(path)]
    for path in files:
        if not Path(path).exists():
            raise InputError(f"config.{id.family}.{id}: {path}: no such file")
    return System(
        family=id.family,
        name=str(id),
        method=variant.reference,
        params=variant.method.model_dump(mode="json"),
        language=study.config.language,
        requires=list(declared.requires),
        batch=variant.batch,
        resources=declared.resources(),
        fit_resources=declared.resources(fitting=True),
        fit_apart=declared.fit_apart,
        files={path: content_hash(path) for path in files},
        users_files=users_files(plugin_file(id.family, variant.reference)),
        replicates=variant.method.defines("replicate"),
        about=_about(variant.method),
        grid=variant.pattern,
        equation=declared.equation,
        is_chance=declared.is_chance,
        writes=writes(variant.method),
        asks_server=declared.asks_server and not variant.candidates,
    )


def _about(method: Method) -> str:
    kind = type(method)
    text = kind.__doc__ or getattr(sys.modules.get(kind.__module__), "__doc__", None) or ""
    return " ".join(text.partition("\n\n")[0].split())[:300]


def _give_budget(system: System, method: Method, study: Study) -> None:
    """A system's own budget in sentences lifts a word budget that the config did not set."""
    if not isinstance(method, Summarizer):
        return
    is_lifted = list(method.asked_budget.limits) == ["sentences"] and "words" not in study.overlay
    system.words = None if is_lifted else study.config.words
    system.sentences = study.config.sentences
    system.own_budget = method.asked_budget.within(system.budget)
    if writes(method) or method.defines("predict_batch"):
        system.sentence_breaks = study.config.scoring.sentence_breaks


def _use_models_of(owner: System, system: System, study: Study, home: Study) -> None:
    system.model, system.model_seeds = owner.model, owner.model_seeds
    if home is study:
        system.fold_models = owner.fold_models
    else:
        system.trained_in = home.paths.folder
        system.labels = [f"train:{home.key}-{home.config.validation}"]


def _inherit(system: System, parts: list[System], declared: Declaration, study: Study) -> None:
    """Its seeds, protocol and signature follow from those of the systems that it is made from."""
    config = study.config
    # Vectors, features and equations are made once, with the first seed.
    is_random = declared.random or any(len(part.seeds) > 1 for part in parts)
    system.seeds = config.seeds if is_random and system.family in TASKS else config.seeds[:1]
    if not system.trained_in:
        system.given = sorted({name for part in parts for name in part.given})
    inherited = {label for part in parts for label in part.labels if "own-budget" not in label}
    labels = {*inherited, *system.labels, declared.label} - {""}
    if is_random and system.family in TASKS:
        labels = {label for label in labels if not label.startswith("seeds:")}
        labels.add(f"seeds:{','.join(map(str, system.seeds))}")
    if declared.saw != "document":
        labels.add(f"saw:{declared.saw}")
    if system.own_budget and system.own_budget != config.budget:
        limits = (f"{unit}={count}" for unit, count in system.own_budget.limits.items())
        labels.add(f"own-budget:{','.join(limits)}")
    system.labels = sorted(labels)
    own = system.model_dump(include={"params", "seeds", "words", "sentences", "language", "files"})
    code = code_hash(plugin_file(system.family, system.method))
    system.version = digest(code, own, [part.version for part in parts])


def _give_own_models(system: System, declared: Declaration, study: Study) -> None:
    """Where its models go, and what they learn from."""

    def folder(part: str) -> str:
        shared = study.paths.models(system.batch, part)
        return shared if system.batch == system.path else f"{shared}/{system.name}"

    labels = {f"training:{study.config.training_documents}-at-most"}
    if declared.cross_validated and study.config.validation == "cross":
        labels.add(f"folds:{study.config.folds}")
    if len(system.seeds) == 1:
        labels.add(f"seeds:{system.seeds[0]}")
    system.labels = sorted({*system.labels, *labels})
    system.model_seeds = system.seeds
    if not declared.cross_validated:
        system.model = _borrowed(study, system) or folder("all")
        return
    system.model, system.fold_models = folder("test"), folder(study.training_part)
    system.learns_from = [study.training_part]
    if system.family == EQUATIONS.family:
        # They are chosen on the validation split. The paper's protocol has no folds.
        system.learns_from, system.protocol = ["train", "dev"], system.params["protocol"]
        if system.protocol == "same-corpus":
            system.learns_from += ["test"] if study.config.score_test else []
            system.fold_models, system.given = "", ["same-corpus"]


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
