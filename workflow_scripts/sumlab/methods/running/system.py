"""A system, resolved: what the rules, `study.json` and the API all know of it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, computed_field

from sumlab.core.budget import Budget
from sumlab.core.plugins.registry import TASKS
from sumlab.core.resources import Resources
from sumlab.core.system_ids import SystemId


class System(BaseModel):
    """Other systems are named by their paths, such as `features/structure`."""

    family: str
    name: str
    method: str = ""  # a built-in method's name, or a file; none for what is made from the gold
    params: dict[str, Any] = {}
    seeds: list[int] = [1]
    # The most that the study allows; the method's own parameters may ask for less.
    words: int | None = None
    sentences: int | None = None
    own_budget: Budget | None = None  # what it really gets; a sweep has its largest
    language: str = "en"
    sentence_breaks: str = "detect"

    # For each of its needs, the system that meets it: in predicting, and in fitting.
    inputs: dict[str, str] = {}
    training_inputs: dict[str, str] = {}
    requires: list[str] = []  # of the corpus
    left_out: str = ""  # why the config cannot run it
    candidates: list[str] = []  # of a sweep
    choice: str = ""  # the file that says which candidate won

    model: str = ""  # the folder of its final models, wherever they are fitted
    fold_models: str = ""  # the folder of those that predict this corpus's training documents
    model_seeds: list[int] = []
    trained_in: str = ""  # the folder of another corpus's study
    learns_from: list[str] = []  # parts of the corpus

    given: list[str] = []  # what it is known to have seen; the runner adds what it reads
    protocol: str = ""  # where that does not follow from what it is given

    batch: str = ""  # the systems of a batch share their jobs
    resources: Resources = Resources()
    fit_resources: Resources = Resources()
    fit_apart: bool = False

    version: str = ""  # a hash of its code, settings and files, and of those of its inputs
    labels: list[str] = []
    files: dict[str, str] = {}  # those that it declares, with their hashes
    users_files: dict[str, str] = {}  # its code, from the folder of `method`
    data: dict[str, str] = {}  # the other files that it read; only `study.json` has them
    replicates: bool = False  # it can also be scored as its paper did

    about: str = ""  # the first paragraph of its method's docstring
    grid: str = ""  # the pattern of its name
    equation: str = ""
    is_chance: bool = False
    writes: bool = False  # its summaries are no extracts
    asks_server: bool = False  # its requests may cost money

    @property
    def id(self) -> SystemId:
        return SystemId.parse(self.family, self.name)

    @property
    def path(self) -> str:
        return f"{self.family}/{self.name}"

    @property
    def title(self) -> str:
        """For a message."""
        return "position equations" if self.family == "equations" else self.path

    @property
    def task(self) -> str:
        return (TASKS | {"equations": "position"}).get(self.family, "")

    @property
    def signature(self) -> str:
        return "|".join([f"system:{self.name}#{self.version}".removesuffix("#"), *self.labels])

    @property
    def budget(self) -> Budget:
        return Budget.of(self.words, self.sentences)

    @property
    def parts(self) -> list[str]:
        """The systems that it is made from."""
        return [*self.inputs.values(), *self.training_inputs.values(), *self.candidates]

    @property
    def is_light(self) -> bool:
        return self.resources.environment == "core" and not (self.inputs or self.model)

    @computed_field
    def needs(self) -> list[list[str]]:
        return [need.split("/", 1) for need in self.inputs]

    @computed_field
    def sweep(self) -> bool:
        return bool(self.candidates)

    def models_for(self, is_training_part: bool) -> str:
        return self.fold_models if is_training_part and self.fold_models else self.model


@dataclass(frozen=True)
class StoredOutput:
    """Where a job finds a system's output. Each path lies in a folder that another job made."""

    system: System
    by_candidate: list[list[str]]  # one list, unless it is a sweep

    def paths(self) -> list[str]:
        return self.by_candidate[chosen(self.system.choice)]

    def sources(self) -> list[str]:
        """What a job that reads it must wait for."""
        folders = [str(Path(path).parent) for paths in self.by_candidate for path in paths]
        return [*folders, self.system.choice] if self.system.choice else folders


def chosen(choice: str | Path) -> int:
    return json.loads(Path(choice).read_bytes())["chosen"] if choice else 0
