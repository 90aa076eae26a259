"""All of a study's systems, checked, with what each needs of the others."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab import method
from sumlab.core.errors import InputError, unknown
from sumlab.engine.registry import METHOD_FAMILIES, TASKS
from sumlab.method import Need
from sumlab.method.identity import SystemId
from sumlab.position.formula import LEARNED, POWER_LAW, PUBLISHED
from sumlab.study.config import Config, Entry
from sumlab.study.source import Source
from sumlab.study.systems import System, expand

# What stages of the study make, rather than methods.
TOPLINES = SystemId(*method.TOPLINES)
EQUATIONS = SystemId(*method.EQUATIONS)
GOLD_SPANS = SystemId(*method.GOLD_SPANS)
TOPLINE_SUMMARIES = (SystemId("summarizers", "topline"), SystemId("summarizers", "topline-greedy"))


class Catalog:
    def __init__(
        self,
        config: Config,
        overlay: Mapping[str, Any],
        corpus: str,
        corpora: Collection[str],
        source: Source,
    ) -> None:
        """`corpus` is this one's name among `corpora`, if the study has several."""
        self.config, self.corpus, self.source = config, corpus, source
        self.systems: dict[SystemId, System] = {}
        self.left_out: dict[SystemId, str] = {}
        for family in METHOD_FAMILIES:
            for entry in self._entries(family, corpora):
                for system in expand(family, entry):
                    if system.id in self.systems:
                        raise InputError(f"config.{family}: two systems are named '{system.id}'")
                    _check_train_on(system, corpora)
                    self._add(system)
        self._require_parts_of_submissions()
        for system in list(self.systems.values()):
            self._check(system, overlay)
        for system in list(self.systems.values()):
            self._add_parts_trained_elsewhere(system)
        self._check_baselines(overlay)

    def listed(self, family: str) -> list[System]:
        """The systems that get a place in the results."""
        return [s for id, s in self.systems.items() if id.family == family and id.is_listed]

    def trained_elsewhere(self, system: System) -> bool:
        return system.train_on not in ("", self.corpus)

    def provider(self, system: System, need: Need) -> SystemId:
        """A system that was trained on another corpus gets its inputs as they were made there."""
        wanted = SystemId.parse(*need)
        if not self.trained_elsewhere(system):
            return wanted
        copy = replace(wanted, trained_on=system.train_on)
        return copy if copy in self.systems or wanted == EQUATIONS else wanted

    def lineage(self, id: SystemId) -> list[SystemId]:
        """A system and everything that it depends on in this corpus."""
        found = [id]
        for member in found:
            if system := self.systems.get(member):
                parts = [self.provider(system, need) for need in self._needs(system)]
                parts += [candidate.id for candidate in system.candidates]
                found += [part for part in dict.fromkeys(parts) if part not in found]
        return found

    def ancestors(self, id: SystemId) -> list[System]:
        return [self.systems[member] for member in self.lineage(id) if member in self.systems]

    def _entries(self, family: str, corpora: Collection[str]) -> Iterator[Entry]:
        """Those for this corpus. A path may start with `{corpus}`, its folder."""
        for entry in getattr(self.config, family):
            if isinstance(entry, dict):
                entry = dict(entry)
                if only_on := str(entry.pop("only_on", None) or ""):
                    if only_on not in corpora:
                        problem = unknown("name under corpora", only_on, corpora)
                        raise InputError(f"config.{family}: only_on: {problem}")
                    if only_on != self.corpus:
                        continue
                if str(entry.get("path")).startswith("{corpus}"):
                    entry["path"] = entry["path"].replace("{corpus}", str(self.source.path))
            yield entry

    def _needs(self, system: System) -> list[Need]:
        if self.trained_elsewhere(system):
            return list(system.declaration.needs)
        return [*system.declaration.needs, *system.declaration.training_needs]

    def _add(self, system: System) -> None:
        self.systems |= {member.id: member for member in (system, *system.candidates)}

    def _require_parts_of_submissions(self) -> None:
        # The baseline labels the same spans, since 1B means little without it.
        named = self.config.scoring.baselines.facets
        baselines = [name for name in named if SystemId("facets", name) in self.systems]
        for submission in self.config.submissions:
            where = f"config.submissions.{submission.name}"
            self._require(SystemId("summarizers", submission.summarizer), where)
            self._require(SystemId("linkers", submission.linker), where)
            for name in (submission.facets, *baselines):
                self._require(SystemId("facets", name, linker=submission.linker), where)

    def _require(self, id: SystemId, where: str) -> None:
        if id in self.systems or id == GOLD_SPANS:
            return
        if id in (TOPLINES, EQUATIONS):
            if not self.config.topline or (id == EQUATIONS and not self.config.position):
                raise InputError(f"{where}: needs {id.family}, which the config turns off")
        elif id.family == "facets" and id.linker:
            self._require(id.owner_of_model, where)
            self._require(SystemId("linkers", id.linker), where)
            self._add(self.systems[id.owner_of_model].on_spans_of(id.linker))
        else:
            valid = [str(system.id) for system in self.listed(id.family)]
            raise InputError(f"{where}: {unknown(f'name under {id.family}', str(id), valid)}")

    def _check(self, system: System, overlay: Mapping[str, Any]) -> None:
        where, declared = f"config.{system.id.family}.{system.id}", system.declaration
        for id in (self.provider(system, need) for need in self._needs(system)):
            if id.trained_on:
                continue  # the other corpus checks its own equations
            try:
                self._require(id, where)
            except InputError:
                # An overlay that narrows one list should not have to narrow all the others.
                narrowed = {id.family, "linkers"} & overlay.keys() or id in (TOPLINES, EQUATIONS)
                if system.id.family in overlay or not narrowed:
                    raise
                self.left_out[system.id] = f"the config has no {id.family} '{id}'"
        for file in declared.files:
            if not Path(file).exists() and not self.source.brings(file):
                raise InputError(f"{where}: {file}: no such file")
        if declared.equation and EQUATIONS in self.lineage(system.id) and self.config.position:
            valid = [*PUBLISHED, POWER_LAW, *LEARNED, *self.config.position.formulas]
            if method.EQUATIONS in declared.needs and declared.equation not in valid:
                raise InputError(f"{where}: {unknown('equation', declared.equation, valid)}")
        if any(system.id in self.lineage(SystemId.parse(*need)) for need in self._needs(system)):
            raise InputError(f"{where}: needs its own output")

    def _add_parts_trained_elsewhere(self, system: System) -> None:
        if not self.trained_elsewhere(system):
            return
        for need in system.declaration.needs:
            part = self.systems.get(SystemId.parse(*need))
            if part and not part.train_on and self._learns(part.id):
                copy = part.as_trained_on(system.train_on)
                self._add(copy)
                for member in (copy, *copy.candidates):
                    self._add_parts_trained_elsewhere(member)

    def _learns(self, id: SystemId) -> bool:
        fitted = any(
            system.method.defines("fit") or system.candidates for system in self.ancestors(id)
        )
        return fitted or EQUATIONS in self.lineage(id)

    def _check_baselines(self, overlay: Mapping[str, Any]) -> None:
        """A default baseline that the study does not run is simply not compared with."""
        for family, task in TASKS.items():
            valid = [str(system.id) for system in self.listed(family)] + list(self.config.runs)
            valid += [submission.name for submission in self.config.submissions]
            for name in (overlay.get("scoring") or {}).get("baselines", {}).get(task, []):
                if name not in valid:
                    raise InputError(f"config.scoring.baselines: {unknown('system', name, valid)}")


def _check_train_on(system: System, corpora: Collection[str]) -> None:
    if system.train_on and system.train_on not in corpora:
        problem = unknown("name under corpora", system.train_on, corpora)
        raise InputError(f"config.{system.id.family}.{system.id}.train_on: {problem}")
