"""Running a method on new documents, outside the workflow."""

import os
from collections.abc import Mapping, Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.documents import Document
from sumlab.core.errors import InputError, unknown, warn
from sumlab.core.folds import FINAL, model_folder
from sumlab.core.hashing import content_hash
from sumlab.core.tables import check_format, read_json
from sumlab.engine.codehash import users_files
from sumlab.engine.leftout import reason_in
from sumlab.engine.models import load_model
from sumlab.engine.runner import Inputs, Output, Runner, Spec
from sumlab.engine.shipped import study_folder
from sumlab.engine.userscode import users_file
from sumlab.method import EQUATIONS, GOLD_SPANS, TOPLINES, Need
from sumlab.method.identity import SystemId
from sumlab.position.store import read_formulas
from sumlab.text.wordvectors import WordVectors

SEED = 1


def run_untrained(
    family: str,
    method: str,
    params: Mapping[str, Any],
    documents: Sequence[Document],
    settings: Mapping[str, Any],
    inputs: Inputs | None = None,
) -> Output:
    """`settings` has the budget and the language."""
    inputs = inputs or {}
    runner = Runner(
        {"family": family, "name": method, "method": method, "params": params, **settings}
    )
    if runner.method.defines("fit") or set(runner.declaration.needs) - set(inputs):
        raise InputError(
            f"'{method}' needs what a study has learned; name that study's results "
            "as the model, or try the model 'pretrained'"
        )
    runner.use({}, inputs, SEED)
    return runner.predict(documents, inputs, SEED)


def read_record(folder: str | Path) -> dict[str, Any]:
    path = study_folder(folder) / "study.json"
    if not path.is_file():
        raise InputError(
            f"{folder}: holds no study.json; name a finished study, such as results/aclsum, "
            "or say pretrained"
        )
    record = read_json(path)
    check_format(path, record["format"])
    if "corpora" in record:
        names = ", ".join(str(Path(folder, "corpora", name)) for name in record["corpora"])
        raise InputError(f"{folder}: a study of several corpora; name one of {names}")
    return record


class TrainedStudy:
    """A study's systems with their final models and first seed, applied to the given documents."""

    def __init__(
        self, folder: str | Path, documents: Sequence[Document], settings: Mapping[str, Any]
    ) -> None:
        """`settings` take the place of the study's own, such as its budget."""
        self.folder = study_folder(folder).resolve()
        self.documents, self.settings = documents, settings
        record = read_record(folder)
        self._written_to = record.get("folder", f"results/{record['study']}")
        self._specs = {SystemId.parse(s["family"], s["name"]): s for s in record["systems"]}
        self._outputs: dict[SystemId, Output] = {}

    def names(self, family: str) -> list[str]:
        return [id.name for id in self._specs if id == SystemId(family, id.name)]

    def output(self, id: SystemId) -> Output:
        if id not in self._outputs:
            self._outputs[id] = self._compute(id)
        return self._outputs[id]

    def _compute(self, id: SystemId) -> Output:
        spec = self._spec(id)
        if spec.get("trained_in"):
            settings = {key: spec[key] for key in ("words", "sentences", "language")}
            home = self._locate(spec["trained_in"])
            return TrainedStudy(home, self.documents, {**settings, **self.settings}).output(id)
        seed = spec["seeds"][0]
        model = {}
        if spec["model"]:
            model = load_model(model_folder(_unless_left_out(self._locate(spec["model"])), seed))
        if id.family == "vectors":
            return Output(WordVectors(model))
        workdir = self._workdir(spec)
        with chdir(workdir):
            _warn_of_edits(spec, self.folder)
            runner = Runner(spec)
        inputs = {need: self._input(need, id) for need in runner.declaration.needs}
        with chdir(workdir):
            runner.use(model, inputs, seed)
            return runner.predict(self.documents, inputs, seed)

    def _workdir(self, spec: Spec) -> Path:
        """The paths of a system's files start from where its study ran, if they are still there."""
        ran_in = self._locate(".")
        paths = [*spec.get("files", ()), *([spec["method"]] if users_file(spec["method"]) else [])]
        return ran_in if paths and all((ran_in / path).exists() for path in paths) else Path.cwd()

    def _input(self, need: Need, user: SystemId) -> Output:
        if need in (TOPLINES, GOLD_SPANS):
            raise InputError(f"'{user}' needs each document's gold, so it cannot run on new ones")
        if need == EQUATIONS:
            formulas = read_formulas(_unless_left_out(self.folder / "equations/test.parquet"))[
                FINAL
            ]
            return Output({document.id: formulas for document in self.documents})
        return self.output(SystemId.parse(*need))

    def _locate(self, path: str) -> Path:
        """The study may have moved since it wrote the path, which can lead into another study."""
        as_written = self.folder / os.path.relpath(path, self._written_to)
        return Path(os.path.normpath(as_written))

    def _spec(self, id: SystemId) -> Spec:
        names = self.names(id.family)
        if id.name not in names:
            raise InputError(f"{self.folder}: {unknown('system', id.name, names)}")
        plain = SystemId(id.family, id.name)
        spec = self._specs[plain]
        if spec["sweep"] and not spec.get("trained_in"):
            choice = read_json(self.folder / "models" / plain.path / "choice.json")
            spec = self._specs[replace(plain, candidate=choice["chosen"] + 1)]
        if id.linker:
            spec = spec | {"params": spec["params"] | {"linker": id.linker}}
        return spec | dict(self.settings)


def _warn_of_edits(spec: Spec, folder: Path) -> None:
    edited = [path for path, then in spec.get("files", {}).items() if content_hash(path) != then]
    if "users_files" in spec and (file := users_file(spec["method"])) and file.is_file():
        then, now = spec["users_files"], users_files(file)
        changed = sorted(name for name in then.keys() | now if then.get(name) != now.get(name))
        edited += [str(Path(spec["method"]).parent / name) for name in changed]
    if edited:
        warn(
            f"{', '.join(edited)} changed after {folder} was made, so '{spec['name']}' may not "
            "do what it did there; rerun the study"
        )


def _unless_left_out(path: Path) -> Path:
    if path.exists() and (reason := reason_in(path)):
        raise InputError(f"{path}: the study left this out, as {reason}")
    return path
