"""All of a study's systems, checked, with what each needs of the others."""

from collections.abc import Collection, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError, unknown
from sumlab.engine.registry import METHOD_FAMILIES, TASKS, plugin_file
from sumlab.method import EQUATIONS, GOLD_SPANS, TOPLINES, Need
from sumlab.position.formula import LEARNED, POWER_LAW, PUBLISHED
from sumlab.study.codehash import code_hash, digest
from sumlab.study.config import Config
from sumlab.study.systems import System, expand

SWEPT_ON = {"linkers": "spans", "facets": "facets", "summarizers": "references"}


class Catalog:
    def __init__(self, config: Config, overlay: Mapping[str, Any]) -> None:
        self.config = config
        self.systems: dict[Need, System] = {}
        self.left_out: dict[Need, str] = {}
        for family in METHOD_FAMILIES:
            for entry in getattr(config, family):
                for system in expand(family, entry):
                    if system.key in self.systems:
                        raise InputError(f"config.{family}: two systems are named '{system.name}'")
                    self._add(system)
        for submission in config.submissions:
            where = f"config.submissions.{submission.name}"
            self._require(Need("summarizers", submission.summarizer), where)
            self._require(Need("linkers", submission.linker), where)
            # The baseline labels the same spans, since 1B means little without it.
            baselines = [
                n for n in config.scoring.baselines.facets if ("facets", n) in self.systems
            ]
            for name in (submission.facets, *baselines):
                self._require(Need("facets", f"{name}@{submission.linker}"), where)
        for system in list(self.systems.values()):
            self._check(system, overlay)
        self._check_baselines(overlay)

    def listed(self, family: str) -> list[System]:
        """The systems that get a place in the results."""
        return [s for s in self.systems.values() if s.family == family and "~" not in s.name]

    def lineage(self, key: Need) -> list[Need]:
        """A system and everything that it depends on."""
        found = [key]
        for need in found:
            if system := self.systems.get(need):
                own = [*system.declaration.needs, *system.declaration.training_needs]
                own += [candidate.key for candidate in system.candidates]
                found += [other for other in dict.fromkeys(own) if other not in found]
        return found

    def ancestors(self, key: Need) -> Iterator[System]:
        return (self.systems[need] for need in self.lineage(key) if need in self.systems)

    def spec(self, key: Need) -> dict[str, Any]:
        """All that a job is told of its system."""
        system, config = self.systems[key], self.config
        # Vectors and features are made once, with the first seed.
        seeded = (s for s in self.ancestors(key) if s.family in TASKS and system.family in TASKS)
        is_random = any(other.declaration.random for other in seeded)
        return {
            "family": system.family,
            "name": system.name,
            "method": system.reference,
            "params": system.method.model_dump(mode="json"),
            "seeds": config.seeds if is_random else config.seeds[:1],
            "words": config.words if system.family == "summarizers" else 0,
            "language": config.language,
            "code": code_hash(plugin_file(system.family, system.reference)),
        }

    def signature(self, key: Need) -> str:
        labels = sorted({system.declaration.label for system in self.ancestors(key)} - {""})
        specs = [self.spec(system.key) for system in self.ancestors(key)]
        return "|".join([f"system:{key.name}#{digest(specs)}", *labels])

    def lacking(self, key: Need, capabilities: Collection[str]) -> str:
        """Why a system cannot run on this corpus; empty if it can."""
        for system in self.ancestors(key):
            if system.key in self.left_out:
                return self.left_out[system.key]
            # A sweep needs gold to choose on.
            chosen_on = [SWEPT_ON[system.family]] if system.candidates else []
            if missing := [
                r for r in (*system.declaration.requires, *chosen_on) if r not in capabilities
            ]:
                return f"the corpus has no {missing[0]}"
        return ""

    def check_packages(self) -> None:
        """Without conda, fail now rather than an hour into the study."""
        used = [a for family in TASKS for s in self.listed(family) for a in self.ancestors(s.key)]
        for system in used:
            if system.declaration.environment == "neural" and not find_spec(
                "sentence_transformers"
            ):
                raise InputError(
                    f"{system.family}.{system.name} needs torch: run `make install` or "
                    "`pip install '.[neural]'` in the checkout, or add `--sdm conda`"
                )

    def _add(self, system: System) -> None:
        self.systems |= {own.key: own for own in (system, *system.candidates)}

    def _require(self, need: Need, where: str) -> None:
        name, _, linker = need.name.partition("@")
        if need in self.systems or need == GOLD_SPANS:
            return
        if need in (TOPLINES, EQUATIONS):
            if not self.config.topline or (need == EQUATIONS and not self.config.position):
                raise InputError(f"{where}: needs {need.family}, which the config turns off")
        elif need.family == "facets" and linker:
            self._require(Need("facets", name), where)
            self._require(Need("linkers", linker), where)
            self._add(self.systems[Need("facets", name)].on_spans_of(linker))
        else:
            valid = [system.name for system in self.listed(need.family)]
            raise InputError(f"{where}: {unknown(f'name under {need.family}', need.name, valid)}")

    def _check(self, system: System, overlay: Mapping[str, Any]) -> None:
        where, declared = f"config.{system.family}.{system.name}", system.declaration
        for need in (*declared.needs, *declared.training_needs):
            try:
                self._require(need, where)
            except InputError:
                # An overlay that narrows one list should not have to narrow all the others.
                narrowed = {need.family, "linkers"} & overlay.keys() or need in (
                    TOPLINES,
                    EQUATIONS,
                )
                if system.family in overlay or not narrowed:
                    raise
                self.left_out[system.key] = f"the config has no {need.family} '{need.name}'"
        for file in declared.files:
            if not Path(file).exists():
                raise InputError(f"{where}: {file}: no such file")
        if EQUATIONS in declared.needs and self.config.position:
            valid = [*PUBLISHED, POWER_LAW, *LEARNED, *self.config.position.formulas]
            if (name := getattr(system.method, "position", LEARNED[0])) not in valid:
                raise InputError(f"{where}: {unknown('equation', name, valid)}")
        if any(system.key in self.lineage(need) for need in declared.needs):
            raise InputError(f"{where}: needs its own output")

    def _check_baselines(self, overlay: Mapping[str, Any]) -> None:
        """A default baseline that the study does not run is simply not compared with."""
        for family, task in TASKS.items():
            valid = [system.name for system in self.listed(family)] + list(self.config.runs)
            valid += [submission.name for submission in self.config.submissions]
            for name in (overlay.get("scoring") or {}).get("baselines", {}).get(task, []):
                if name not in valid:
                    raise InputError(f"config.scoring.baselines: {unknown('system', name, valid)}")
