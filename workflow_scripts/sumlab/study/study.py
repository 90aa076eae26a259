"""A study: its config, its systems and where each of its files goes."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sumlab import __version__
from sumlab.engine.registry import TASKS
from sumlab.method import EQUATIONS, GOLD_SPANS, TOPLINES, Need
from sumlab.study.catalog import Catalog
from sumlab.study.checks import check_config
from sumlab.study.codehash import digest
from sumlab.study.config import load_config
from sumlab.study.metrics import Metrics
from sumlab.study.source import Source

TOPLINE_SYSTEMS = (Need("summarizers", "topline"), Need("summarizers", "topline-greedy"))

# What the checkpoint found: the corpus's capabilities, and the number of shards in each part.
Plan = Mapping[str, Any]


class Study:
    def __init__(self, overlay: Mapping[str, Any]) -> None:
        self.config = config = load_config(overlay)
        self.source = Source(config.corpus, config.mirror, "config.corpus")
        self.metrics = Metrics(config)
        self.catalog = Catalog(config, overlay)
        self.name = config.study or self.source.name
        self.folder = f"results/{self.name}"
        self.shards = f"{self.folder}/shards/{config.shard_size}"
        check_config(config, self.source, self.catalog)

    def scored(self, plan: Plan, part: str) -> list[Need]:
        """The systems that are run on a part and scored."""
        if not plan["shards"][part]:
            return []
        keys = [system.key for family in TASKS for system in self.catalog.listed(family)]
        keys = [key for key in keys if not self.catalog.lacking(key, plan["capabilities"])]
        keys += TOPLINE_SYSTEMS if self.config.topline else ()
        return [*keys, GOLD_SPANS] if "spans" in plan["capabilities"] else keys

    def used(self, plan: Plan, family: str) -> list[Need]:
        """The systems of a family that the scored ones depend on."""
        keys = self.scored(plan, "dev") + self.scored(plan, "test")
        return sorted({n for key in keys for n in self.catalog.lineage(key) if n.family == family})

    def notes(self, plan: Plan) -> dict[str, list[str]]:
        """For each reason, what it leaves out."""
        notes: dict[str, list[str]] = {}
        for family in TASKS:
            for system in self.catalog.listed(family):
                if reason := self.catalog.lacking(system.key, plan["capabilities"]):
                    notes.setdefault(reason, []).append(f"{family}/{system.name}")
        if self.config.position and self.config.topline and not self.learns_equations(plan):
            notes.setdefault("the corpus has no references", []).append("position equations")
        if self.metrics.left_out:
            reason = f"the language '{self.config.language}' is not supported"
            notes[reason] = [f"metrics/{name}" for name in self.metrics.left_out]
        return notes

    def learns_equations(self, plan: Plan) -> bool:
        return (
            bool(self.config.position and self.config.topline)
            and "references" in plan["capabilities"]
        )

    def shard_files(self, key: Need, part: str, plan: Plan) -> list[str]:
        return [self.shard_file(key, part, shard) for shard in range(plan["shards"][part])]

    def shard_file(self, key: Need, part: str, shard: object) -> str:
        return f"{self.shards}/{key.family}/{key.name}/{part}-{shard}.parquet"

    def model_folder(self, key: Need, part: str) -> str:
        system = self.catalog.systems[key]
        part = part if system.declaration.cross_validated else "all"
        folder = f"models/{key.family}/{system.trained_as.name}/{part}"
        if key.family == "vectors" and self.config.vectors_from:
            borrowed = f"results/{self.config.vectors_from}/{folder}"
            stamp = Path(borrowed, "digest.txt")
            if stamp.is_file() and stamp.read_text() == self.model_digest(key):
                return borrowed
        return f"{self.folder}/{folder}"

    def model_digest(self, key: Need) -> str:
        return digest(self.catalog.spec(key), self.source.settings, self.source.fingerprint())

    def choice_file(self, key: Need) -> str:
        name = self.catalog.systems[key].trained_as.name
        return f"{self.folder}/models/{key.family}/{name}/choice.json"

    def need_files(self, need: Need, part: str, shards: list[object]) -> list[str]:
        if need == EQUATIONS:
            return [f"{self.folder}/equations/{part}.parquet"]
        if need.family == "vectors":
            return [self.model_folder(need, "all")]
        return [self.shard_file(need, part, shard) for shard in shards]

    def topline_files(self, plan: Plan) -> list[str]:
        """Those that equations are learned from."""
        same_corpus = self.config.position and self.config.position.protocol == "same-corpus"
        parts = ("dev", "test") if same_corpus else ("dev",)
        return [file for part in parts for file in self.shard_files(TOPLINES, part, plan)]

    def signature(self, key: Need) -> str:
        if key in self.catalog.systems:
            return self.catalog.signature(key)
        return (
            f"system:{key.name}#{digest(self.config.topline if key in TOPLINE_SYSTEMS else None)}"
        )

    @property
    def study_signature(self) -> str:
        config = self.config
        return (
            f"study:{self.name}|words:{config.words}|folds:{config.folds}"
            f"|seeds:{','.join(map(str, config.seeds))}|sumlab:{__version__}"
        )

    @property
    def tokens(self) -> dict[str, Any]:
        """The scorer's tokenizer, which toplines share."""
        config = self.config
        return {
            "kind": "perl" if config.language == "en" else "unicode",
            "stem": config.scoring.stem,
            "max_words": config.scoring.max_words,
            "language": config.language,
        }

    @property
    def stop_list(self) -> list[str]:
        named = self.config.scoring.stopwords
        return (
            []
            if not named
            else [f"{self.folder}/corpus/stopwords.txt" if named == "corpus" else named]
        )

    def record(self, plan: Plan) -> dict[str, Any]:
        """What it takes to describe the study later, and to apply its models to new documents."""
        systems = [
            self.catalog.spec(key)
            | {
                "needs": system.declaration.needs,
                "trained_as": system.trained_as.name,
                "sweep": bool(system.candidates),
                "model": system.method.trained and self.model_folder(key, "test"),
            }
            for key, system in self.catalog.systems.items()
            if not self.catalog.lacking(key, plan["capabilities"])
        ]
        record: dict[str, Any] = {
            "study": self.name,
            "config": self.config.model_dump(),
            "systems": systems,
        }
        record |= {
            "corpus": self.source.record(),
            "measures": self.metrics.measures(),
            "left_out": self.notes(plan),
        }
        return json.loads(json.dumps(record))
