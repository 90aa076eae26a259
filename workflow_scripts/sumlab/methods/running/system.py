"""A system: a method with its parameters and a name, as the jobs and `study.json` have it."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from sumlab.core.budget import Budget
from sumlab.core.plugins.registry import TASKS
from sumlab.core.system_ids import SystemId


class System(BaseModel):
    """Other systems are named by their paths, such as `features/structure`."""

    model_config = ConfigDict(frozen=True)

    family: str
    name: str
    method: str = ""  # a built-in method's name, or a file; none for what is made from the gold
    params: dict[str, Any] = {}
    seeds: tuple[int, ...] = (1,)
    budget: Budget = Budget()  # the most that the study allows; its parameters may ask for less
    language: str = "en"
    # How a text that it writes is read, as in `Scoring`.
    sentence_breaks: str = "detect"
    clean: bool = True

    # For each of its needs, the system that meets it: in predicting, and in fitting.
    inputs: dict[str, str] = {}
    training_inputs: dict[str, str] = {}
    candidates: tuple[str, ...] = ()  # of a sweep
    trained_in: str = ""  # another of the study's corpora, by its name

    given: tuple[str, ...] = ()  # what it is known to have seen; the runner adds what it reads
    protocol: str = ""  # where that does not follow from what it is given
    batch: str = ""  # the systems of a batch share their jobs
    version: str = ""  # a hash of its code, settings and files, and of those of its inputs
    labels: tuple[str, ...] = ()  # the rest of its signature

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
    def parts(self) -> list[str]:
        """The systems that it is made from."""
        return [*self.inputs.values(), *self.training_inputs.values(), *self.candidates]


class Description(BaseModel):
    """What the report and the API need to know of a system once its study has finished."""

    model_config = ConfigDict(frozen=True)

    about: str = ""  # the first paragraph of its method's docstring
    grid: str = ""  # the pattern of its name
    is_chance: bool = False
    writes: bool = False  # its summaries are no extracts
    own_budget: Budget | None = None
    is_cross_validated: bool = False
    model: str = ""  # the folder of its first seed's final model
    choice: str = ""  # the file that says which of a sweep's candidates won
    files: dict[str, str] = {}  # the user's code and data that it used, with their hashes
