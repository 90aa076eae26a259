"""Where each of a study's files goes."""

from dataclasses import dataclass

from sumlab.core.system_ids import SystemId
from sumlab.tables.parts import gold_folder


@dataclass(frozen=True)
class Paths:
    folder: str
    shard_size: int

    @property
    def corpus(self) -> dict[str, str]:
        names = ("documents", "sentences", "asides", "queries")
        return {name: f"{self.folder}/corpus/{name}.parquet" for name in names}

    def gold(self, part: str) -> dict[str, str]:
        folder = f"{self.folder}/corpus/{gold_folder(part)}"
        return {name: f"{folder}/{name}.parquet" for name in ("annotations", "references")}

    @property
    def copies(self) -> str:
        return f"{self.folder}/corpus/copies.parquet"

    @property
    def folds(self) -> str:
        return f"{self.folder}/corpus/folds.parquet"

    @property
    def plan(self) -> str:
        return f"{self.folder}/corpus/plan.json"

    @property
    def shards(self) -> str:
        return f"{self.folder}/shards/{self.shard_size}"

    def shard(self, batch: str, part: str, number: object) -> str:
        """A folder, with a table for each of the batch's systems."""
        return f"{self.shards}/{batch}/{part}-{number}"

    def models(self, batch: str, part: str) -> str:
        return f"{self.folder}/models/{batch}/{part}"

    def choice(self, sweep: SystemId) -> str:
        return f"{self.folder}/models/{sweep.path}/choice.json"
