"""Counting the requests that a run will send to servers, before it sends any."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from sumlab.core.documents import Example
from sumlab.core.errors import InputError
from sumlab.core.plugins.users_code import running
from sumlab.corpora.preparing.capabilities import plan_study
from sumlab.corpora.preparing.read import read_corpus
from sumlab.llm.usage import new_requests
from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.predicting import without_train
from sumlab.methods.running.runner import Runner
from sumlab.methods.running.system import StoredOutput, System
from sumlab.metrics import Case
from sumlab.tables.corpus import CorpusTables, write_corpus
from sumlab.tables.predictions import read_summary_texts
from sumlab.workflow import targets
from sumlab.workflow.plan import SCORED_PARTS, Plan, sources
from sumlab.workflow.study import Study


@dataclass
class _Count:
    """The requests of one system or metric."""

    title: str  # of its model
    is_cached: dict[str, bool] = field(default_factory=dict)  # by the name of a distinct request
    unknown: int = 0  # the most that depend on summaries which are not yet written

    @property
    def new(self) -> int:
        return self.unknown + sum(not cached for cached in self.is_cached.values())

    def __str__(self) -> str:
        cached = sum(self.is_cached.values())
        return (
            f"{'at most ' * bool(self.unknown)}{new_requests(self.new)} to {self.title}"
            f"{f'; the cache answers {cached:,} more' * bool(cached)}"
        )


class Forecast:
    def __init__(self, studies: Collection[Study], to_come: Collection[str], scratch: Path) -> None:
        """`to_come` are the files that the run has yet to write. A corpus whose tables are among
        them is read into `scratch`."""
        self._studies = {study.paths.folder: study for study in studies}
        self._to_come, self._scratch = to_come, scratch
        self._corpus, self._plan = cache(self._read_corpus), cache(self._make_plan)

    def lines(self, study: Study, outputs: Collection[str] | None = None) -> list[str]:
        """What to tell the user of the jobs that write `outputs`, or else of the whole study."""
        plan = self._plan(study.paths.folder)
        counts: dict[str, _Count] = {}
        for system, part in _predicted(plan):
            for shard in plan.shards(part) if system.asks_server else ():
                if outputs is None or plan.paths.shard(system.batch, part, shard) in outputs:
                    self._count_summaries(counts, plan, system, part, shard)
        for name, metric in study.metrics.items():
            for output, part, shard, stored in _scored_by(plan, name):
                if metric.declaration.asks_server and (outputs is None or output in outputs):
                    self._count_ratings(counts, plan, name, part, shard, stored, output)
        lines = [f"{name}: {count}" for name, count in counts.items()]
        if len(counts) > 1:
            known = {name for c in counts.values() for name, has in c.is_cached.items() if not has}
            unknown = sum(count.unknown for count in counts.values())
            lines.append(
                f"in all: {'at most ' * bool(unknown)}{new_requests(len(known) + unknown)}"
            )
        return lines

    def _count_summaries(
        self, counts: dict[str, _Count], plan: Plan, system: System, part: str, shard: int
    ) -> None:
        corpus, runner = self._corpus(plan.paths.folder), Runner(system)
        method: Any = runner.method
        count = counts.setdefault(system.id.name, _Count(method.title))
        ids = corpus.shard(part, shard, plan.paths.shard_size)
        ids = without_train(corpus, ids) if plan.spares_train(system, part) else ids
        needs = plan.to_predict(system.batch, part, shard)
        if not self._are_written(plan, sources(needs)):
            count.unknown += len(ids) * len(system.seeds)
            return
        documents, inputs = corpus.documents(ids), StoredInputs(needs, ids)
        for seed in system.seeds:
            context = runner.context(inputs.for_seed(seed), seed)
            count.is_cached |= method.is_cached(documents, context)

    def _count_ratings(
        self,
        counts: dict[str, _Count],
        plan: Plan,
        name: str,
        part: str,
        shard: int,
        outputs: Sequence[StoredOutput],
        output: str,
    ) -> None:
        corpus = self._corpus(plan.paths.folder)
        metric: Any = plan.study.metrics[name].build()
        count = counts.setdefault(name, _Count(metric.title))
        ids = corpus.shard(part, shard, plan.paths.shard_size)
        if output in targets.choice_files(plan) and plan.found["has_validation_split"]:
            ids = without_train(corpus, ids)
        gold = list(plan.paths.gold(part).values())
        examples = corpus.examples(ids, part) if self._are_written(plan, gold) else None
        for stored in outputs:
            if examples is None or not self._are_written(plan, stored.sources()):
                count.unknown += len(ids) * len(stored.system.seeds)
                continue
            scored = [each for each in examples if each.references or not corpus.has_references]
            for texts in read_summary_texts(*stored.paths()).values():
                count.is_cached |= metric.is_cached(_cases(texts, scored))

    def _are_written(self, plan: Plan, paths: Sequence[str]) -> bool:
        """Until a study is planned, nobody knows which of its files will be written again."""
        if paths and plan.paths.plan in self._to_come:
            return False
        return all(path not in self._to_come and Path(path).exists() for path in paths)

    def _make_plan(self, folder: str) -> Plan:
        study = self._studies[folder]
        settings = study.config.shard_size, study.config.score_test, study.asking_servers
        return Plan(study, plan_study(self._corpus(folder), *settings), self._plan)

    def _read_corpus(self, folder: str) -> CorpusTables:
        study = self._studies[folder]
        source, documents = study.source, study.paths.corpus["documents"]
        if documents not in self._to_come and Path(documents).exists():
            return CorpusTables(documents)
        if source.must_fetch:
            raise InputError("the corpus is not downloaded yet; the target `corpus` does that")
        scratch = self._scratch / study.location
        scratch.mkdir(parents=True)
        with running("reading", source.format):
            read = read_corpus(source.corpus, source.settings, study.config.language, 1, scratch)
        write_corpus(read, scratch, study.config.validation)
        return CorpusTables(scratch / "documents.parquet")


def _cases(texts: Mapping[str, str], examples: Sequence[Example]) -> list[Case]:
    documents = (example.document for example in examples if example.document.id in texts)
    return [Case(document.id, texts[document.id], (), document) for document in documents]


def _predicted(plan: Plan) -> list[tuple[System, str]]:
    """Each system with each part that it runs on: to be scored, chosen, used or learned from."""
    waiting = [(system.path, part) for system in plan.scored for part in plan.scored_parts(system)]
    for path, part in waiting:  # the list grows
        system = plan.systems[path]
        needed = [(other, part) for other in [*system.inputs.values(), *system.candidates]]
        needed += [(o, p) for o in system.training_inputs.values() for p in system.learns_from]
        if system.candidates and not system.trained_in and plan.can_choose(system):
            needed += [(other, plan.found["choosing_part"]) for other in system.candidates]
        waiting += [each for each in dict.fromkeys(needed) if each not in waiting]
    return [(plan.systems[path], part) for path, part in waiting]


def _scored_by(plan: Plan, metric: str) -> Iterator[tuple[str, str, int, list[StoredOutput]]]:
    """For each shard that a job scores by the metric: the job's output, the part and the number
    of the shard, and the summaries."""
    for part in SCORED_PARTS:
        tables = targets.count_tables(plan, part)
        for shard in plan.shards(part):
            output = f"{plan.paths.shards}/counts/metrics/{metric}/{part}-{shard}.parquet"
            if output in tables:
                yield output, part, shard, plan.to_score(part, shard, "summarizers")
    for sweep in plan.scored if plan.study.objective_metric.name == metric else ():
        if sweep.family == "summarizers" and sweep.candidates and not sweep.trained_in:
            for shard, outputs in enumerate(plan.to_choose_among(sweep.path)):
                yield sweep.choice, plan.found["choosing_part"], shard, outputs
