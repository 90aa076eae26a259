"""The variants that one corpus's study can make systems of, and which of them share their jobs."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from sumlab.core.errors import InputError, unknown
from sumlab.core.hashing import digest
from sumlab.core.plugins.registry import METHOD_FAMILIES, TASKS, Entry, plugin_names
from sumlab.core.system_ids import SystemId
from sumlab.methods.base import EQUATIONS
from sumlab.workflow.config import Config, default_entries
from sumlab.workflow.entries import Variant, expand


class Variants(dict[SystemId, Variant]):
    def __init__(
        self, config: Config, corpus: str, corpora: Collection[str], folder: Path | None
    ) -> None:
        """`corpus` is this one's name among `corpora`, if the study has several."""
        self.listed: list[SystemId] = []  # the others are candidates, or serve another corpus
        self._config = config
        for family, entry in _entries(config, folder):
            only_on = str(entry.get("only_on") or "") if isinstance(entry, dict) else ""
            _check_corpus(only_on, corpora, f"config.{family}: only_on")
            runs_here = only_on in ("", corpus)
            if runs_here or (isinstance(entry, dict) and entry.get("train_on") == corpus):
                self._add(list(expand(family, entry)), runs_here, corpora)

    def of(self, id: SystemId) -> Variant:
        """With the linker and the corpus that the id names."""
        variant = self[id.owner_of_model]
        if id.linker:
            variant = replace(
                variant, method=variant.method.model_copy(update={"linker": id.linker})
            )
        marks = str(replace(id, name="", candidate=0))
        return replace(variant, batch=variant.batch and variant.batch + marks)

    def supply(self, id: SystemId) -> None:
        """A need that names no entry of the config is the built-in method of that name, if there
        is one. It has the default study's settings, and no place in the results. The position
        equations have one, as they explain the system that needs them."""
        config = self._config
        if id.linker:
            self.supply(SystemId("linkers", id.linker))
        if id.owner_of_model in self:
            return
        if id.path == EQUATIONS.path:
            if config.position and config.topline:
                entry = {"method": id.name, **config.position.model_dump(), "seeds": config.seeds}
                self._add(list(expand(id.family, entry)), True, ())
        elif id.family in METHOD_FAMILIES and id.name in plugin_names(id.family):
            entries = [each for each in default_entries(id.family) if _name_of(each) == id.name]
            self._add(list(expand(id.family, entries[0] if entries else id.name)), False, ())

    def _add(self, variants: list[Variant], runs_here: bool, corpora: Collection[str]) -> None:
        batches: dict[str, list[SystemId]] = {}
        for variant in variants:
            id = variant.id
            if id in self:
                raise InputError(f"config.{id.family}: two systems are named '{id}'")
            _check_corpus(variant.train_on, corpora, f"config.{id.family}.{id}.train_on")
            self[id] = variant
            if runs_here and not id.candidate:
                self.listed.append(id)
            if not variant.candidates:
                batches.setdefault(_what_its_jobs_need(variant), []).append(id)
        for ids in batches.values():
            batch = ids[0].path + ("~etc" if ids[1:] else "")
            self.update({id: replace(self[id], batch=batch) for id in ids})


def _what_its_jobs_need(variant: Variant) -> str:
    """An entry's variants share a job where this is equal. Heavy ones each keep their own."""
    declared = variant.declaration
    if declared.fit_apart or not declared.cross_validated or variant.id.family not in TASKS:
        return str(variant.id)
    needs = declared.needs, declared.training_needs, declared.requires
    return digest(needs, declared.resources(), declared.resources(fitting=True))


def _entries(config: Config, folder: Path | None) -> Iterator[tuple[str, Entry]]:
    """A path may start with `{corpus}`, the corpus's folder."""
    for family in METHOD_FAMILIES:
        for entry in getattr(config, family):
            if isinstance(entry, dict) and str(entry.get("path")).startswith("{corpus}"):
                entry = entry | {"path": entry["path"].replace("{corpus}", str(folder))}
            yield family, entry


def _name_of(entry: Entry) -> str:
    return entry if isinstance(entry, str) else str(entry.get("name", entry["method"]))


def _check_corpus(name: str, corpora: Collection[str], where: str) -> None:
    if name and name not in corpora:
        raise InputError(f"{where}: {unknown('name under corpora', name, corpora)}")
