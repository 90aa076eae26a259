"""Where each of a study's files goes."""

from dataclasses import dataclass

from sumlab.corpora.tables.parts import gold_folder
from sumlab.method.identity import SystemId


@dataclass(frozen=True)
class Paths:
    folder: str
    shard_size: int

    @property
    def corpus(self) -> dict[str, str]:
        names = ("documents", "sentences", "queries")
        return {name: f"{self.folder}/corpus/{name}.parquet" for name in names}

    def gold(self, part: str) -> dict[str, str]:
        folder = f"{self.folder}/corpus/{gold_folder(part)}"
        return {name: f"{folder}/{name}.parquet" for name in ("annotations", "references")}

    @property
    def folds(self) -> str:
        return f"{self.folder}/corpus/folds.parquet"

    @property
    def shards(self) -> str:
        return f"{self.folder}/shards/{self.shard_size}"

    def shard(self, id: SystemId, part: str, number: object) -> str:
        return f"{self.shards}/{id.path}/{part}-{number}.parquet"

    def counts(self, scored: str, part: str, number: object) -> str:
        return f"{self.shards}/counts/{scored}/{part}-{number}.parquet"

    def models(self, id: SystemId, part: str) -> str:
        return f"{self.folder}/models/{id.owner_of_model.path}/{part}"

    def choice(self, id: SystemId) -> str:
        return f"{self.folder}/models/{id.owner_of_model.path}/choice.json"

    def equations(self, name: str) -> str:
        return f"{self.folder}/equations/{name}.parquet"
