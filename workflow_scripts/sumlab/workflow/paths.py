"""Where each of a study's files goes."""

from dataclasses import dataclass

from sumlab.core.system_ids import SystemId
from sumlab.tables.parts import gold_folder


@dataclass(frozen=True)
class Paths:
    folder: str
    shard_size: int | None  # as the config has it

    def file(self, name: str) -> str:
        return f"{self.folder}/{name}"

    @property
    def documents(self) -> str:
        """`CorpusTables` finds the corpus's other tables beside this one."""
        return self.corpus["documents"]

    @property
    def corpus(self) -> dict[str, str]:
        names = ("documents", "sentences", "asides", "queries")
        return {name: f"{self.folder}/corpus/{name}.parquet" for name in names}

    def gold(self, part: str) -> dict[str, str]:
        folder = f"{self.folder}/corpus/{gold_folder(part)}"
        names = ("annotations", "references", "fields")
        return {name: f"{folder}/{name}.parquet" for name in names}

    def corpus_with_gold(self, *parts: str) -> list[str]:
        gold = [path for part in parts for path in self.gold(part).values()]
        return [*self.corpus.values(), *gold]

    @property
    def stopwords(self) -> str:
        return f"{self.folder}/corpus/stopwords.txt"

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
        return f"{self.folder}/shards/{self.shard_size or 'auto'}"

    def shard(self, batch: str, part: str, number: object) -> str:
        """A folder, with a table for each of the batch's systems."""
        return f"{self.shards}/{batch}/{part}-{number}"

    def counts(self, name: str) -> str:
        return f"{self.shards}/counts/{name}.parquet"

    def lists(self, metric: str, part: str, shard: object) -> str:
        """The texts that a metric gave with its numbers."""
        return f"{self.shards}/lists/{metric}/{part}-{shard}.parquet"

    @property
    def raters(self) -> str:
        return f"{self.shards}/counts/ratings/raters.json"

    def models(self, batch: str, part: str) -> str:
        return f"{self.folder}/models/{batch}/{part}"

    def choice(self, sweep: SystemId) -> str:
        return f"{self.folder}/models/{sweep.path}/choice.json"
