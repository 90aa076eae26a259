"""Running a finished study's systems on new documents."""

import os
from collections.abc import Mapping, Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from sumlab.core.budget import NO_LIMIT
from sumlab.core.documents import Document, Listing
from sumlab.core.errors import InputError, unknown, warn
from sumlab.core.hashing import content_hash, file_hash
from sumlab.core.system_ids import SystemId
from sumlab.methods.base import GOLD_SPANS, TOPLINES, Model, Need
from sumlab.methods.running.packaged import study_folder
from sumlab.methods.running.records import descriptions_in, read_record, systems_in
from sumlab.methods.running.runner import Output, Runner
from sumlab.methods.running.standalone import predicted
from sumlab.methods.running.stored import chosen
from sumlab.methods.running.system import Description, System
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.left_out import reason_in
from sumlab.tables.models import load_model
from sumlab.text.language import language
from sumlab.text.word_vectors import WordVectors


class TrainedStudy:
    """A study's systems with their final models and first seed, applied to the given documents."""

    def __init__(
        self, folder: str | Path, documents: Sequence[Document], limits: Mapping[str, int | None]
    ) -> None:
        """`limits` on words or sentences take the place of the study's own. None lifts one."""
        self.folder, record = study_folder(folder).resolve(), read_record(folder)
        self.documents, self._written_to = documents, record["folder"]
        self._limits = {unit: count or NO_LIMIT for unit, count in limits.items()}
        self._systems, self._descriptions = systems_in(record), descriptions_in(record)
        self._outputs: dict[SystemId, Output] = {}

    def names(self, family: str) -> list[str]:
        ids = (system.id for system in self._systems.values())
        return [id.name for id in ids if id == SystemId(family, id.name)]

    def output(self, id: SystemId, must_read_query: bool = False) -> Output:
        if id not in self._outputs:
            system = self._system(id)
            system = system.model_copy(update={"budget": system.budget._replace(**self._limits)})
            self._outputs[id] = self._compute(id, system, must_read_query)
        return self._outputs[id]

    def _compute(self, id: SystemId, system: System, must_read_query: bool) -> Output:
        description = self._descriptions[system.path]
        if system.candidates:
            winner = SystemId.at(system.candidates[chosen(self._locate(description.choice))])
            return self.output(replace(winner, linker=id.linker), must_read_query)
        if {TOPLINES.path, GOLD_SPANS.path} & system.inputs.keys():
            raise InputError(f"'{id}' needs each document's gold, so it cannot run on new ones")
        model = self._model(description)
        if system.family == "vectors":
            return Output(WordVectors(model))
        if description.model and system.family in ("summarizers", "linkers"):
            _warn_of_another_language(system, self.documents)
        inputs = {
            Need(*need.split("/", 1)): self.output(SystemId.at(provider))
            for need, provider in system.inputs.items()
        }
        with chdir(self._workdir(description)):
            _warn_of_edits(system, description, self.folder)
            runner = Runner(system, self._listing)
            return predicted(runner, model, self.documents, inputs, must_read_query)

    def _system(self, id: SystemId) -> System:
        """A facet classifier may label the spans of any of the study's linkers."""
        system = self._systems.get(replace(id, linker="").path)
        if system is None:
            raise InputError(f"{self.folder}: {unknown('system', id.name, self.names(id.family))}")
        if not id.linker:
            return system
        spans = SystemId("linkers", id.linker, trained_on=id.trained_on)
        provider = spans.path if spans.path in self._systems else f"linkers/{id.linker}"
        inputs = {
            n: p for n, p in system.inputs.items() if n != f"linkers/{system.params['linker']}"
        }
        changes = {"inputs": inputs | {f"linkers/{id.linker}": provider}}
        return system.model_copy(update=changes | {"params": system.params | {"linker": id.linker}})

    def _model(self, description: Description) -> Model:
        if not description.model:
            return {}
        path = self._locate(description.model)
        if path.exists() and (reason := reason_in(path)):
            raise InputError(f"{path}: the study left this out, as {reason}")
        return load_model(path)

    def _listing(self) -> Listing:
        return CorpusTables(self.folder / "corpus/documents.parquet").listing()

    def _workdir(self, description: Description) -> Path:
        """The paths of a system's files start from where its study ran, if they are still there."""
        ran_in = self._locate(".")
        relative = [path for path in description.files if not os.path.isabs(path)]
        return ran_in if any((ran_in / path).exists() for path in relative) else Path.cwd()

    def _locate(self, path: str) -> Path:
        """The study may have moved since it wrote the path, which can lead into another study."""
        return Path(os.path.normpath(self.folder / os.path.relpath(path, self._written_to)))


def _warn_of_another_language(system: System, documents: Sequence[Document]) -> None:
    in_language = language(system.language)
    for document in documents:
        if in_language.is_foreign(" ".join(document.sentences[:100])):
            return warn(
                f"'{document.id}' does not look like text in the language '{system.language}', "
                f"which the model of '{system.name}' learned from, so its result may be poor"
            )


def _warn_of_edits(system: System, description: Description, folder: Path) -> None:
    if edited := [path for path, then in description.files.items() if _has_changed(path, then)]:
        warn(
            f"{', '.join(edited)} changed after {folder} was made, so '{system.name}' may not "
            "do what it did there; rerun the study"
        )


def _has_changed(path: str, then: str) -> bool:
    """A Python file is hashed by its meaning, unless the method declared it as data."""
    return then not in (file_hash(path), content_hash(path))
