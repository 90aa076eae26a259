"""A study of one corpus: its config, systems and metrics, checked against each other."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from sumlab.core.budget import Budget
from sumlab.core.hashing import content_hash, digest
from sumlab.corpora.tables.parts import training_part
from sumlab.engine.codehash import code_hash
from sumlab.engine.registry import TASKS, plugin_file
from sumlab.evaluation.metrics import Metrics
from sumlab.method.identity import SystemId
from sumlab.study.catalog import EQUATIONS, Catalog
from sumlab.study.checks import check_config
from sumlab.study.config import load_config
from sumlab.study.paths import Paths
from sumlab.study.source import Source
from sumlab.study.systems import System
from sumlab.summarizers import Summarizer
from sumlab.text.wordnet import exception_files


class Study:
    def __init__(
        self, overlay: Mapping[str, Any], corpus: str = "", corpora: Mapping[str, Any] | None = None
    ) -> None:
        """In a study of several corpora, `corpus` is this one's name, and `corpora` has the
        `Study` of each by the time that any is used."""
        self.corpora = {} if corpora is None else corpora
        where = f"config.corpora.{corpus}" if corpus else "config"
        asked = load_config(overlay, where=where)
        self.source = Source(asked.corpus, asked.mirror, where if corpus else "config.corpus")
        self.config = config = load_config(self.source.declaration.usual, overlay, where=where)
        self._sets_words = "words" in overlay
        self.corpus_name = corpus or self.source.name
        self.name = config.study or self.source.name
        # The folder's path under results/.
        self.location = f"{self.name}/corpora/{corpus}" if corpus else self.name
        self.paths = Paths(f"results/{self.location}", config.shard_size)
        self.training_part = training_part(config.validation)
        self.metrics = Metrics(config)
        self.catalog = Catalog(config, overlay, corpus, self.corpora.keys(), self.source)
        self._specs: dict[SystemId, dict[str, Any]] = {}
        check_config(config, self.source, self.catalog, self.metrics)

    def home_of(self, id: SystemId) -> "Study":
        """The study that trains a system, or that learns the equations."""
        system = self.catalog.systems.get(id)
        corpus = system.train_on if system else id.trained_on
        return self.corpora[corpus] if corpus else self

    def fitted_for(self, id: SystemId, part: str) -> str:
        """The part whose models or equations serve `part`. Those for `test` are the final ones."""
        system = self.catalog.systems.get(id)
        if system and not system.declaration.cross_validated:
            return "all"
        return part if self.home_of(id) is self and part == self.training_part else "test"

    def models(self, id: SystemId, part: str) -> str:
        """The folder of the models that predict a part."""
        home = self.home_of(id)
        folder = home.paths.models(id, self.fitted_for(id, part))
        if id.family == "vectors" and home.config.vectors_from:
            lender = home.config.vectors_from
            for location in (lender, lender + home.location.removeprefix(home.name)):
                borrowed = Paths(f"results/{location}", 0).models(id, "all")
                stamp = Path(borrowed, "digest.txt")
                if stamp.is_file() and stamp.read_text() == home.model_digest(id.owner_of_model):
                    return borrowed
        return folder

    def model_digest(self, id: SystemId) -> str:
        corpus = self.source.settings, self.source.content, self.config.validation
        return digest(self.spec(id), corpus, self.config.training_documents)

    def spec(self, id: SystemId) -> dict[str, Any]:
        """All that a job is told of its system."""
        if id not in self._specs:
            self._specs[id] = self._spec(id)
        return self._specs[id]

    def _spec(self, id: SystemId) -> dict[str, Any]:
        system, config = self.catalog.systems[id], self.config
        limits = self._room_for(system).limits if id.family == "summarizers" else {}
        spec: dict[str, Any] = {
            "family": id.family,
            "name": str(id),
            "method": system.reference,
            "params": system.method.model_dump(mode="json"),
            "seeds": config.seeds if self._is_random(id) else config.seeds[:1],
            "words": limits.get("words"),
            "sentences": limits.get("sentences"),
            "language": config.language,
            "code": code_hash(plugin_file(id.family, system.reference)),
            "files": {
                file: content_hash(file)
                for file in map(str, system.declaration.files)
                if not self.source.brings(file)
            },
        }
        if not system.declaration.cross_validated:
            spec["queries_from_references"] = self.source.declaration.queries_from_references
        position = config.position
        if (
            position
            and position.protocol == "same-corpus"
            and EQUATIONS in self.catalog.lineage(id)
        ):
            spec["given"] = ["same-corpus"]
        return spec

    def budget_of(self, system: System) -> Budget:
        """What a summarizer really gets."""
        return asked_budget(system).within(self._room_for(system))

    def warnings(self) -> list[str]:
        """Of what the config asks for but does not get."""
        found = []
        for listed in self.catalog.listed("summarizers"):
            ignored = cast(Summarizer, listed.method).ignored_settings()
            found += [f"{listed.id}: {text}" for text in ignored]
            for system in listed.candidates or [listed]:
                asked, given = asked_budget(system), self.budget_of(system)
                if any(given.limits[unit] < count for unit, count in asked.limits.items()):
                    found.append(
                        f"{listed.id} asks for {asked}, but gets the study's {given}. "
                        "Raise the study's budget, and give the other systems their own."
                    )
        return found

    def _room_for(self, system: System) -> Budget:
        """A system's own budget in sentences lifts a word budget that the config did not set."""
        if list(asked_budget(system).limits) == ["sentences"] and not self._sets_words:
            return Budget.of(None, self.config.sentences)
        return self.config.budget

    def _is_random(self, id: SystemId) -> bool:
        """Vectors and features are made once, with the first seed."""
        home = self.home_of(id)
        systems = self.catalog.ancestors(id) + home.catalog.ancestors(id.owner_of_model)
        seeded = (system for system in systems if system.id.family in TASKS)
        return id.family in TASKS and any(system.declaration.random for system in seeded)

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
    def word_lists(self) -> dict[str, list[str]]:
        """The files that the tokenizer reads."""
        stop_list, exceptions = self.config.scoring.stopwords, self.config.scoring.exceptions
        if stop_list == "corpus":
            stop_list = f"{self.paths.folder}/corpus/stopwords.txt"
        return {
            "stop_list": [stop_list] if stop_list else [],
            "exceptions": list(map(str, exception_files(exceptions))) if exceptions else [],
        }


def asked_budget(system: System) -> Budget:
    return cast(Summarizer, system.method).asked_budget
