"""What a study decides once its corpus is read, and what it leaves undone."""

from itertools import count

import pytest

import samples
from sumlab.corpora.preparing.capabilities import plan_study
from sumlab.methods.running.training import training_examples
from sumlab.tables.corpus import CorpusTables, write_corpus
from sumlab.workflow.jobs.methods import FitJob, GatherJob, PredictJob
from sumlab.workflow.jobs.toplines import GatherToplinesJob, ToplinesJob
from sumlab.workflow.plan import plans_of

SPLITS = {"train": 30, "validation": 3, "test": 3}
LEARNER = "summarizers/expected-rouge"


@pytest.fixture
def planned(tmp_path):
    """Gives the plan and the tables of a corpus with these splits."""
    numbers = count()

    def plan_and_tables(splits=SPLITS, **overlay):
        (folder := tmp_path / str(next(numbers))).mkdir()
        names = [name for name, size in splits.items() for _ in range(size)]
        rows = zip(samples.records(len(names)), names, strict=True)
        rows = [row | {"split": name} if name else row for row, name in rows]
        path = samples.write_jsonl(folder / "c.jsonl", rows)
        systems = {"summarizers": ["lead", "lexrank", "expected-rouge"]}
        study = samples.study({"corpus": {"path": str(path)}} | systems | overlay)
        write_corpus(samples.read("own", path), folder, study.config.validation)
        corpus = CorpusTables(folder / "documents.parquet")
        found = plan_study(corpus, study.config.shard_size, True, (), study.config.most_of_train)
        return plans_of([study], lambda study: found)[""], corpus

    return plan_and_tables


@pytest.mark.parametrize(
    ("splits", "asked", "used"),
    [(SPLITS, None, "holdout"), (SPLITS, "cross", "cross"), ({"": 100}, None, "holdout"),
     ({"": 99}, None, "cross"), ({"train": 9, "test": 3}, None, "cross"),
     ({"train": 4, "validation": 9}, None, "holdout"), ({"train": 3, "validation": 9}, None, "cross")],
    ids=str,
)  # fmt: skip
def test_the_splits_decide_the_validation_and_all_that_names_it(splits, asked, used, planned):
    plan, corpus = planned(splits, validation=asked)
    record, fit = plan.record(), FitJob.of(plan, LEARNER, "test")
    assert corpus.validation == record["config"]["validation"] == used
    assert f"|validation:{used}|" in plan.signature("dev")
    assert fit.learns_from == ["dev" if used == "cross" else "train"]
    (recorded,) = (each for each in record["systems"] if each["name"] == "expected-rouge")
    for labels in recorded["labels"], plan.stored(LEARNER, ["dev"]).system.labels:
        assert ("folds:5" in labels) == (used == "cross")


def train_shards(job):
    return [path for path in job.inputs if "/train-" in path]


def test_the_train_split_is_predicted_only_for_the_sample_that_is_learned_from(planned):
    plan, corpus = planned(training_documents=10, shard_size=4)
    fit = FitJob.of(plan, LEARNER, "test")
    learned = training_examples(corpus, fit.learns_from, fit.most_documents)
    jobs = [PredictJob.of(plan, "features/structure", "train", n) for n in plan.shards("train")]
    predicted = [name for job in jobs for name in corpus.shard(*job.shard)]
    assert predicted == [example.document.id for example in learned] and len(predicted) == 10
    assert train_shards(GatherJob.of_features(plan, "structure")) == train_shards(fit)
    assert len(train_shards(fit)) == 3


@pytest.mark.parametrize(
    ("config", "documents"),
    [({}, 0), ({"summarizers": ["sumlab"]}, 10), ({"export_train": True}, 30)],
    ids=str,
)
def test_the_train_split_gets_toplines_to_learn_from_or_to_export(config, documents, planned):
    plan, corpus = planned(training_documents=10, shard_size=4, **config)
    shards = range(len(train_shards(GatherToplinesJob.of(plan))))
    found = {name for n in shards for name in corpus.shard(*ToplinesJob.of(plan, "train", n).shard)}
    assert len(found) == documents


def test_short_documents_come_in_large_shards_unless_the_config_sets_a_size(planned):
    assert planned()[0].shard("dev", 0).size == 2000
    assert planned(shard_size=2)[0].shards("dev") == range(2)
