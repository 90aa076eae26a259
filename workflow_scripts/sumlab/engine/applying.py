"""Running a method on new documents, outside the workflow."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.documents import Document
from sumlab.core.errors import InputError, unknown
from sumlab.core.jobs import progress
from sumlab.core.tables import check_format
from sumlab.core.validation import validate
from sumlab.engine.models import load_model, model_folder
from sumlab.engine.registry import plugin_class
from sumlab.engine.runner import Spec, base_context, build_method
from sumlab.method import EQUATIONS, Context, Need
from sumlab.position.store import read_formulas
from sumlab.text.language import language
from sumlab.text.wordvectors import WordVectors

Outputs = dict[str, Any]  # by document id


def run_untrained(
    family: str,
    name: str,
    params: Mapping[str, Any],
    documents: Sequence[Document],
    words: int,
    language_code: str,
    inputs: Mapping[Need, Outputs] | None = None,
) -> Outputs:
    if grid := re.fullmatch(r"ga-(\w+)-(\dgram)", name):
        name, params = "genetic", {"position": grid[1], "unit": grid[2], **params}
    method = validate(plugin_class(family, name), params, name)
    if method.trained or set(method.declaration().needs) - set(inputs or {}):
        raise InputError(
            f"'{name}' needs what a study has learned; name that study's results as the model"
        )
    context = Context(Path(name).stem, 1, words, language(language_code), inputs or {})
    return {document.id: method.run(document, context) for document in progress(documents, name)}


def read_record(folder: str | Path) -> dict[str, Any]:
    path = Path(folder, "study.json")
    if not path.is_file():
        raise InputError(
            f"{folder}: holds no study.json; name a finished study, such as results/aclsum"
        )
    record = json.loads(path.read_text("utf-8"))
    check_format(path, record["format"])
    return record


class TrainedStudy:
    """A study's systems with their final models and first seed, applied to the given documents."""

    def __init__(
        self, folder: str | Path, documents: Sequence[Document], words: int | None
    ) -> None:
        self.folder, self.documents, self.words = Path(folder).resolve(), documents, words
        record = read_record(folder)
        self._specs = {Need(spec["family"], spec["name"]): spec for spec in record["systems"]}
        self._outputs: dict[Need, Any] = {}

    def names(self, family: str) -> list[str]:
        return [k.name for k in self._specs if k.family == family and not re.search("[~@]", k.name)]

    def output(self, need: Need) -> Any:
        if need not in self._outputs:
            self._outputs[need] = self._compute(need)
        return self._outputs[need]

    def _compute(self, need: Need) -> Any:
        if need == EQUATIONS:
            formulas = read_formulas(self.folder / "equations/test.parquet")[-1]
            return {document.id: formulas for document in self.documents}
        spec = self._spec(need)
        method, seed = build_method(spec), spec["seeds"][0]
        model = {}
        if spec["model"]:
            # The path starts with results/<study>/, and borrowed vectors lie in another study.
            _, study, rest = spec["model"].split("/", 2)
            own = self.folder / rest
            model = load_model(
                model_folder(own if own.is_dir() else self.folder.parent / study / rest, seed)
            )
        if need.family == "vectors":
            return WordVectors(model)
        inputs = {other: self.output(other) for other in method.declaration().needs}
        context = replace(
            base_context(spec, seed), inputs=inputs, model=model, words=self.words or spec["words"]
        )
        return {
            document.id: method.run(document, context)
            for document in progress(self.documents, need.name)
        }

    def _spec(self, need: Need) -> Spec:
        name, _, linker = need.name.partition("@")
        if name not in self.names(need.family):
            raise InputError(f"{self.folder}: {unknown('system', name, self.names(need.family))}")
        spec = self._specs[Need(need.family, name)]
        if spec["sweep"]:
            choice = json.loads(
                (self.folder / "models" / need.family / name / "choice.json").read_text()
            )
            spec = self._specs[Need(need.family, f"{name}~{choice['chosen'] + 1}")]
        return spec | {"params": spec["params"] | {"linker": linker}} if linker else spec
