"""Where a job finds a system's models and its output. The plan makes these values."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from sumlab.core.folds import FINAL, model_folder
from sumlab.methods.running.system import System


@dataclass(frozen=True)
class StoredModels:
    """Those that predict one part of the corpus: one for each seed and fold."""

    folder: str
    seeds: Sequence[int]
    folds: Sequence[int] = (FINAL,)

    @property
    def are_by_fold(self) -> bool:
        return FINAL not in self.folds

    def seeds_and_folds(self) -> list[tuple[int, int]]:
        return list(product(self.seeds, self.folds))

    def path(self, seed: int, fold: int = FINAL) -> Path:
        return model_folder(self.folder, seed, fold)

    def only(self, subfolder: str) -> "StoredModels":
        """The one that lies there, such as in `seed-1/fold-0`."""
        wanted = Path(self.folder, subfolder)
        seed, fold = next(each for each in self.seeds_and_folds() if self.path(*each) == wanted)
        return StoredModels(self.folder, [seed], [fold])


@dataclass(frozen=True)
class StoredOutput:
    """Each path lies in a folder that another job made."""

    system: System
    by_candidate: list[list[str]]  # one list, unless it is a sweep
    choice: str = ""  # the file that says which of a sweep's candidates won

    def paths(self) -> list[str]:
        return self.by_candidate[chosen(self.choice) if self.choice else 0]

    def sources(self) -> list[str]:
        """What a job that reads it must wait for."""
        folders = [str(Path(path).parent) for paths in self.by_candidate for path in paths]
        return [*folders, self.choice] if self.choice else folders


def sources(outputs: Iterable[StoredOutput]) -> list[str]:
    """What a job must wait for, to read all of these."""
    return list(dict.fromkeys(path for stored in outputs for path in stored.sources()))


def chosen(choice: str | Path) -> int:
    return json.loads(Path(choice).read_bytes())["chosen"]
