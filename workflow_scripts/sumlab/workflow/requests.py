"""Counting the requests that a run will send to servers, before it sends any."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError
from sumlab.core.plugins.users_code import running
from sumlab.corpora.preparing.capabilities import plan_study
from sumlab.corpora.preparing.read import read_corpus
from sumlab.evaluation.shards import evaluator_of, rivals_among
from sumlab.llm.usage import new_requests
from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.predicting import without_train
from sumlab.methods.running.runner import Runner
from sumlab.methods.running.stored import StoredOutput, sources
from sumlab.methods.running.system import System
from sumlab.tables.corpus import CorpusTables, write_corpus
from sumlab.tables.parts import SCORED_PARTS
from sumlab.tables.predictions import read_summary_texts
from sumlab.workflow import targets
from sumlab.workflow.jobs.methods import PredictJob
from sumlab.workflow.jobs.scores import ChooseJob
from sumlab.workflow.plan import Plan, plans_of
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
        self._to_come, self._scratch = to_come, scratch
        self._corpus, self._plans = cache(self._read_corpus), plans_of(studies, self._findings)

    def lines(self, study: Study, outputs: Collection[str] | None = None) -> list[str]:
        """What to tell the user of the jobs that write `outputs`, or else of the whole study."""
        plan = self._plans[study.key]
        counts: dict[str, _Count] = {}
        for system, part in _predicted(plan):
            for shard in plan.shards(part) if study.variant(system.id).asks_server else ():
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
        corpus, runner = self._corpus(plan.study), Runner(system)
        method: Any = runner.method
        count = counts.setdefault(system.id.name, _Count(method.title))
        job = PredictJob.of(plan, system.batch, part, str(shard))
        ids = corpus.shard(*job.shard)
        ids = without_train(corpus, ids) if system.name in job.sparing_train else ids
        if not self._are_written(plan, sources(job.needs.values())):
            count.unknown += len(ids) * len(system.seeds)
            return
        documents, inputs = corpus.documents(ids), StoredInputs(job.needs, ids)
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
        corpus = self._corpus(plan.study)
        study, spec = plan.study, plan.study.metrics[name]
        metric: Any = spec.build()
        count = counts.setdefault(name, _Count(metric.title))
        ids = corpus.shard(*plan.shard(part, shard))
        if output in targets.choice_files(plan) and plan.found["has_validation_split"]:
            ids = without_train(corpus, ids)
        gold = list(plan.paths.gold(part).values())
        rivals = [each for each in outputs if each.system.name == spec.declaration.against]
        can_tell = self._are_written(plan, [*gold, *study.scoring.files, *sources(rivals)])
        written = [each for each in outputs if can_tell and self._are_written(plan, each.sources())]
        for stored in (each for each in outputs if each not in written):
            count.unknown += len(ids) * len(stored.system.seeds) * metric.requests_a_summary
        if not written:
            return
        evaluator = evaluator_of([spec], study.scoring, study.with_unreferenced, corpus)
        examples, others = corpus.to_score(ids, part), rivals_among(rivals, [spec])
        for stored in written:
            for seed, texts in read_summary_texts(*stored.paths()).items():
                own = [example for example in examples if example.document.id in texts]
                count.is_cached |= metric.is_cached([*evaluator.cases(texts, own, seed, others)])

    def _are_written(self, plan: Plan, paths: Sequence[str]) -> bool:
        """Until a study is planned, nobody knows which of its files will be written again."""
        if paths and plan.paths.plan in self._to_come:
            return False
        return all(path not in self._to_come and Path(path).exists() for path in paths)

    def _findings(self, study: Study) -> dict[str, Any]:
        config = study.config
        settings = config.shard_size, config.score_test, study.asking_servers, config.most_of_train
        return plan_study(self._corpus(study), *settings)

    def _read_corpus(self, study: Study) -> CorpusTables:
        source, documents = study.source, study.paths.documents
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


def _predicted(plan: Plan) -> list[tuple[System, str]]:
    """Each system with each part that it runs on: to be scored, chosen, used or learned from."""
    waiting = [(system.path, part) for system in plan.scored for part in plan.scored_parts(system)]
    for path, part in waiting:  # the list grows
        system = plan.systems[path]
        needed = [(other, part) for other in [*system.inputs.values(), *system.candidates]]
        training_parts = plan.learns_from(system)
        needed += [(other, p) for other in system.training_inputs.values() for p in training_parts]
        if system.candidates and not system.trained_in and plan.can_choose(system):
            needed += [(other, plan.found["choosing_part"]) for other in system.candidates]
        waiting += [each for each in dict.fromkeys(needed) if each not in waiting]
    return [(plan.systems[path], part) for path, part in waiting]


def _scored_by(plan: Plan, metric: str) -> Iterator[tuple[str, str, int, list[StoredOutput]]]:
    """For each shard that a job scores by the metric: the job's output, the part and the number
    of the shard, and the summaries."""
    for part in SCORED_PARTS:
        for shard in plan.shards(part) if metric in plan.added_metrics(part) else ():
            if outputs := plan.to_score(part, shard, "summarizers"):
                yield plan.paths.counts(f"metrics/{metric}/{part}-{shard}"), part, shard, outputs
    for sweep in plan.scored if plan.study.objective_metric.name == metric else ():
        if sweep.family == "summarizers" and sweep.candidates and not sweep.trained_in:
            job = ChooseJob.of(plan, sweep.path)
            for shard, outputs in enumerate(job.predictions):
                yield plan.study.choice_file(sweep), job.part, shard, outputs
