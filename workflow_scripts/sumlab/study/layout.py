"""A study: its config, its systems and where each of its files goes."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sumlab import __version__
from sumlab.errors import InputError
from sumlab.method import EQUATIONS, GOLD_SPANS, TOPLINES, Need
from sumlab.position.formula import LEARNED, POWER_LAW, PUBLISHED
from sumlab.study.catalog import TASKS, Catalog
from sumlab.study.codehash import digest
from sumlab.study.config import load_config
from sumlab.study.source import Source

TOPLINE_SYSTEMS = (Need("summarizers", "topline"), Need("summarizers", "topline-greedy"))

# What the checkpoint found: the corpus's capabilities, and the number of shards in each part.
Plan = Mapping[str, Any]


class Study:
    def __init__(self, overlay: Mapping[str, Any]) -> None:
        self.config = config = load_config(overlay)
        self.source = Source(config)
        self.catalog = Catalog(config, overlay)
        self.name = config.study or self.source.name
        self.folder = f"results/{self.name}"
        self.shards = f"{self.folder}/shards/{config.shard_size}"
        self._check()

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

    def protocol(self, key: Need) -> str:
        """Only systems under one protocol may be ranked together."""
        lineage = self.catalog.lineage(key)
        if key == GOLD_SPANS:
            return "agreement"
        if key in TOPLINE_SYSTEMS:
            return "topline"
        if GOLD_SPANS in lineage:
            return "gold-spans"
        if key.family != "summarizers":
            return "whole-paper"
        if (
            EQUATIONS in lineage
            and self.config.position
            and self.config.position.protocol != "held-out"
        ):
            return "same-corpus"
        requires = {
            r for system in self.catalog.ancestors(key) for r in system.declaration.requires
        }
        if not requires & {"queries", "spans"}:
            return "document"
        # ACLSum's queries are parts of its reference summary.
        return "query-guided" if self.source.format == "aclsum" else "with-citances"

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

    @property
    def baselines(self) -> list[list[str]]:
        """Each test's task, baseline, and the pattern of the systems that are compared with it."""
        named = self.config.scoring.baselines.model_dump()
        tests = [[task, name, "*"] for task, names in named.items() for name in names]
        for key in self.catalog.systems:
            name, _, linker = key.name.partition("@")
            if linker and name in named["facets"]:
                tests.append(["facets", key.name, f"*@{linker}"])
        tests += [["position", name, "learned*"] for name in (*PUBLISHED, POWER_LAW)]
        units = [f"{order}gram" for order in (1, 2, 3)]
        return tests + [["summarization", f"ga-{LEARNED[0]}-{u}", f"ga-*-{u}"] for u in units]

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
        record = {"study": self.name, "config": self.config.model_dump(), "systems": systems}
        return json.loads(json.dumps(record | {"left_out": self.notes(plan)}))

    def _check(self) -> None:
        config = self.config
        if len(set(config.seeds)) < len(config.seeds):
            raise InputError("config.seeds: a seed is repeated")
        if (config.submissions or config.runs) and self.source.format not in (
            "clscisumm",
            "topics",
        ):
            raise InputError("config: submissions and runs need a corpus of CL-SciSumm topics")
        if config.runs and self.source.format != "clscisumm":
            raise InputError(
                "config.runs: other systems' runs are scored on the clscisumm test set"
            )
        names = [submission.name for submission in config.submissions]
        for name, folder in config.runs.items():
            if not Path(folder).is_dir():
                raise InputError(f"config.runs.{name}: {folder}: no such folder")
            if name in names or any(key.name == name for key in self.catalog.systems):
                raise InputError(f"config.runs: the name '{name}' is taken by a system")
        if len(set(names)) < len(names):
            raise InputError("config.submissions: two have the same name")
        if (
            config.scoring.stopwords not in (None, "corpus")
            and not Path(self.stop_list[0]).is_file()
        ):
            raise InputError(f"config.scoring.stopwords: {self.stop_list[0]}: no such file")
        if config.words > (config.scoring.max_words or config.words):
            raise InputError(
                "config.scoring.max_words is below config.words, so summaries would be cut"
            )
        taken = {*PUBLISHED, POWER_LAW, *LEARNED} & set(
            config.position.formulas if config.position else ()
        )
        if taken:
            raise InputError(f"config.position.formulas: the name '{min(taken)}' is taken")
