"""Resolving each of a study's systems, once: its inputs, seeds, budget and signature."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sumlab.core.errors import InputError, unknown
from sumlab.core.hashing import digest
from sumlab.core.plugins.code_hash import code_hash
from sumlab.core.plugins.registry import METHOD_FAMILIES, TASKS, plugin_file, plugin_names
from sumlab.core.system_ids import SystemId
from sumlab.methods.base import EQUATIONS, GOLD_SPANS, TOPLINES, Declaration, Method, Need
from sumlab.methods.running.families import writes
from sumlab.methods.running.system import System
from sumlab.methods.summarizers import Summarizer
from sumlab.workflow.study import Study


class Resolver:
    """A system's *home* is the study that trains it: its own, or that of `train_on`."""

    def __init__(self, studies: Sequence[Study]) -> None:
        self._open: set[tuple[str, SystemId]] = set()
        for study in studies:
            study.corpora = {each.key: each for each in studies}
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
                study.variants.supply(id)
                if problem := _why_missing(study, id):
                    raise InputError(f"config.submissions.{run.name}: {problem}")
                self.resolve(study, id)

    def resolve(self, study: Study, id: SystemId) -> System:
        if id.path not in study.systems:
            if (study.key, id) in self._open:
                raise InputError(f"config.{id.family}.{id}: needs its own output")
            self._open.add((study.key, id))
            study.systems[id.path] = self._system(study, id)
        return study.systems[id.path]

    def _system(self, study: Study, id: SystemId) -> System:
        variant = study.corpora[id.trained_on or study.key].variants.of(id)
        home = study.corpora[id.trained_on or variant.train_on or study.key]
        files, is_fitted_here = study.declared_files(id), home is study and not id.linker

        # The systems that it is made from.
        candidates = [self.resolve(study, each) for each in id.candidates(variant.candidates)]
        declared = Declaration() if candidates else variant.declaration  # a sweep needs no others
        needs = declared.needs
        needs_to_fit = [*needs, *declared.training_needs] if is_fitted_here else []
        providers = self._providers(study, home, id, [*needs, *needs_to_fit])
        owner = [] if is_fitted_here else [self.resolve(home, id.owner_of_model)]
        parts = [*providers.values(), *candidates, *owner]

        # Vectors, features and equations are made once, with the first seed.
        own_seeds = study.config.seeds if variant.declaration.random else []
        own_seeds = list(range(1, declared.samples + 1)) or own_seeds
        of_parts = [list(part.seeds) for part in parts if len(part.seeds) > 1]
        all_seeds = max([own_seeds, *of_parts], key=len) if id.family in TASKS else []
        is_random, seeds = bool(all_seeds), all_seeds or study.config.seeds[:1]
        labels = _labels(study, id, parts, seeds if is_random else [])
        if is_fitted_here and variant.learns:
            labels |= _training_labels(study, seeds)

        params = variant.method.model_dump(mode="json")
        protocol = params["protocol"] if is_fitted_here and id.path == EQUATIONS.path else ""
        given = {name for part in parts for name in part.given} if home is study else set()
        if protocol == "same-corpus":
            given.add(protocol)
        budget, language = study.allowed_budget(id), study.config.language
        code = code_hash(plugin_file(id.family, variant.reference))
        settings = params, seeds, budget, language, files
        return System(
            family=id.family,
            name=str(id),
            method=variant.reference,
            params=params,
            seeds=tuple(seeds),
            budget=budget,
            language=language,
            **_rules_for_texts(study, variant.method),
            inputs={need.path: each.path for need, each in providers.items() if need in needs},
            training_inputs={
                need.path: each.path
                for need, each in providers.items()
                if need in needs_to_fit and need != GOLD_SPANS  # `fit` has the gold in its examples
            },
            candidates=tuple(candidate.path for candidate in candidates),
            trained_in="" if home is study else home.key,
            given=tuple(sorted(given)),
            protocol=protocol,
            batch=variant.batch,
            version=digest(code, settings, [part.version for part in parts]),
            labels=tuple(sorted(labels)),
        )

    def _providers(
        self, study: Study, home: Study, id: SystemId, needs: Sequence[Need]
    ) -> dict[Need, System]:
        """The system that meets each need."""
        providers = {}
        for need in dict.fromkeys(Need(*need) for need in needs):
            for place in (study, home):
                place.variants.supply(SystemId.parse(*need))
            wanted = self._provider(study, home, need)
            if problem := _why_missing(home if wanted.trained_on else study, wanted):
                raise InputError(f"config.{id.family}.{id}: {problem}")
            providers[need] = self.resolve(study, wanted)
        return providers

    def _provider(self, study: Study, home: Study, need: Need) -> SystemId:
        """A system that was trained on another corpus gets what learns as it was made there."""
        id = SystemId.parse(*need)
        variant = home.variants.get(id.owner_of_model)
        if home is study or not variant or variant.train_on or _why_missing(home, id):
            return id
        lineage = home.lineage(self.resolve(home, id))
        learns = any(each.candidates or home.variant(each.id).learns for each in lineage)
        return replace(id, trained_on=home.key) if learns else id


def _why_missing(study: Study, id: SystemId) -> str:
    if id.linker and (problem := _why_missing(study, SystemId("linkers", id.linker))):
        return problem
    if id.owner_of_model in study.variants or id.path in study.systems:
        return ""
    if id.path in (TOPLINES.path, EQUATIONS.path):
        return f"needs {id.family}, which the config turns off; turn them on, or list other systems"
    valid = [other.name for other in study.variants.listed if other.family == id.family]
    valid += plugin_names(id.family) if id.family in METHOD_FAMILIES else []
    return unknown(f"name under {id.family}", id.name, set(valid))


def _made_from_gold(study: Study) -> Iterator[System]:
    yield System(**GOLD_SPANS._asdict(), batch=GOLD_SPANS.path, protocol="agreement")
    if topline := study.config.topline:
        exact = System(**TOPLINES._asdict(), batch=TOPLINES.path, version=digest(topline))
        yield exact
        goal = {"protocol": "topline", "labels": (f"topline:{topline.metric}-{topline.measure}",)}
        for name in ("topline", "topline-greedy"):
            yield exact.model_copy(update={"family": "summarizers", "name": name} | goal)


def _rules_for_texts(study: Study, method: Method) -> dict[str, Any]:
    """They do not touch an extract, so a change of them must not rerun one."""
    may_write = writes(method) or method.defines("predict_batch")
    if isinstance(method, Summarizer) and may_write:
        return study.config.scoring.model_dump(include={"sentence_breaks", "clean"})
    return {}


def _labels(
    study: Study, id: SystemId, parts: Sequence[System], random_seeds: Sequence[int]
) -> set[str]:
    """For its signature: those of the systems that it is made from, and its own. The plan adds
    those that depend on the validation."""
    declared, own_budget = study.variant(id).declaration, study.own_budget(id)
    inherited = {label for part in parts for label in part.labels if "own-budget" not in label}
    labels = {*inherited, declared.label} - {""}
    if random_seeds:
        labels = {label for label in labels if not label.startswith("seeds:")}
        labels.add(f"seeds:{','.join(map(str, random_seeds))}")
    if declared.saw != "document":
        labels.add(f"saw:{declared.saw}")
    if own_budget and own_budget != study.config.budget:
        limits = (f"{unit}={count}" for unit, count in own_budget.limits.items())
        labels.add(f"own-budget:{','.join(limits)}")
    return labels


def _training_labels(study: Study, seeds: Sequence[int]) -> set[str]:
    labels = {f"training:{study.config.training_documents}-at-most"}
    if len(seeds) == 1:
        labels.add(f"seeds:{seeds[0]}")
    return labels
