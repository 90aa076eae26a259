"""What a study decides once its corpus is read, and what it leaves undone."""

from itertools import count

import pytest

import samples
from sumlab.corpora.preparing.capabilities import plan_study
from sumlab.tables.corpus import CorpusTables, write_corpus
from sumlab.workflow.jobs.methods import FitJob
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
        found = plan_study(corpus, study.config.shard_size, True)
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
