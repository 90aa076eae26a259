"""Running a finished study's systems on new documents."""

import ast
import os
from collections.abc import Mapping, Sequence
from contextlib import chdir, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.documents import Document, Listing
from sumlab.core.errors import InputError, unknown, warn
from sumlab.core.folds import model_folder
from sumlab.core.hashing import content_hash, file_hash, hash_without_docstrings
from sumlab.core.plugins.users_code import users_file
from sumlab.core.system_ids import SystemId
from sumlab.methods.base import GOLD_SPANS, TOPLINES, Model, Need
from sumlab.methods.running.packaged import study_folder
from sumlab.methods.running.records import read_record, systems_in
from sumlab.methods.running.runner import Output, Runner
from sumlab.methods.running.standalone import predicted
from sumlab.methods.running.system import System, chosen
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.equations import EQUATIONS
from sumlab.tables.left_out import reason_in
from sumlab.tables.models import load_model
from sumlab.text.language import language
from sumlab.text.word_vectors import WordVectors


class TrainedStudy:
    """A study's systems with their final models and first seed, applied to the given documents."""

    def __init__(
        self, folder: str | Path, documents: Sequence[Document], settings: Mapping[str, Any]
    ) -> None:
        """`settings` take the place of the study's own, such as its budget."""
        self.folder, record = study_folder(folder).resolve(), read_record(folder)
        self.documents, self.settings = documents, dict(settings)
        self._written_to, self._systems = record["folder"], systems_in(record)
        self._outputs: dict[SystemId, Output] = {}

    def names(self, family: str) -> list[str]:
        ids = (system.id for system in self._systems.values())
        return [id.name for id in ids if id == SystemId(family, id.name)]

    def output(self, id: SystemId, must_read_query: bool = False) -> Output:
        if id not in self._outputs:
            system = self._system(id).model_copy(update=self.settings)
            self._outputs[id] = self._compute(id, system, must_read_query)
        return self._outputs[id]

    def _compute(self, id: SystemId, system: System, must_read_query: bool) -> Output:
        if system.trained_in and not system.version:
            # An earlier release recorded its parts only in the study that trained it.
            settings = system.model_dump(include={"words", "sentences", "language"})
            other = TrainedStudy(self._locate(system.trained_in), self.documents, settings)
            return other.output(id, must_read_query)
        if system.candidates:
            winner = SystemId.at(system.candidates[chosen(self._locate(system.choice))])
            return self.output(replace(winner, linker=id.linker), must_read_query)
        if {TOPLINES.path, GOLD_SPANS.path} & system.inputs.keys():
            raise InputError(f"'{id}' needs each document's gold, so it cannot run on new ones")
        model = self._model(system)
        if system.family == "vectors":
            return Output(WordVectors(model))
        if system.model and system.family in ("summarizers", "linkers"):
            _warn_of_another_language(system, self.documents)
        inputs = {
            Need(*need.split("/", 1)): self.output(SystemId.at(provider))
            for need, provider in system.inputs.items()
        }
        with chdir(self._workdir(system)):
            _warn_of_edits(system, self.folder)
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

    def _model(self, system: System) -> Model:
        if not system.model:
            return {}
        path = self._locate(system.model)
        if path.exists() and (reason := reason_in(path)):
            raise InputError(f"{path}: the study left this out, as {reason}")
        if path.suffix == ".parquet":  # see `records`
            return {"equations": EQUATIONS.read(path)}
        return load_model(model_folder(path, system.seeds[0]))

    def _listing(self) -> Listing:
        return CorpusTables(self.folder / "corpus/documents.parquet").listing()

    def _workdir(self, system: System) -> Path:
        """The paths of a system's files start from where its study ran, if they are still there."""
        ran_in = self._locate(".")
        paths = [*system.files, *([system.method] if users_file(system.method) else [])]
        return ran_in if paths and all((ran_in / path).exists() for path in paths) else Path.cwd()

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


def _warn_of_edits(system: System, folder: Path) -> None:
    beside = Path(system.method).parent
    code = {str(beside / name): then for name, then in system.users_files.items()}
    files = system.files | system.data | code
    if edited := [path for path, then in files.items() if not _is_unchanged(path, then)]:
        warn(
            f"{', '.join(edited)} changed after {folder} was made, so '{system.name}' may not "
            "do what it did there; rerun the study"
        )


def _is_unchanged(path: str, then: str) -> bool:
    with suppress(OSError, SyntaxError):  # earlier releases left docstrings out of the hash
        if (
            path.endswith(".py")
            and hash_without_docstrings(ast.parse(Path(path).read_bytes())) == then
        ):
            return True
    return then in (file_hash(path), content_hash(path))
