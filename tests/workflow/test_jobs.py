"""What a job depends on, and so when it runs again."""

from dataclasses import replace

import pytest

import samples
from sumlab.core.plugins.code_hash import imported_by
from sumlab.core.resources import Resources
from sumlab.workflow.jobs.corpus import FoldsJob, ReadJob
from sumlab.workflow.jobs.methods import FitJob, PredictJob
from sumlab.workflow.jobs.scores import ScoreJob
from sumlab.workflow.plan import plans_of
from workflows import ROOT

FOUND = {
    "capabilities": ["references"],
    "labelled": {"references": 8},
    "documents": {"train": 0, "dev": 8, "test": 4},
    "shards": {"train": 0, "dev": 1, "test": 1},
    "shard_size": 400,
    "can_spare_train": False,
}


def plan_for(findings=lambda study: FOUND, **overlay):
    config = {"summarizers": ["lead", "expected-rouge"], "topline": None, "validation": "cross"}
    return plans_of([samples.study(config | overlay)], findings)[""]


def recipes(**overlay):
    plan = plan_for(**overlay)
    jobs = {
        "read": ReadJob.of(plan),
        "folds": FoldsJob.of(plan),
        "fit": FitJob.of(plan, "summarizers/expected-rouge", "test"),
        "lead": PredictJob.of(plan, "summarizers/lead", "test", "0"),
        "score": ScoreJob.of_standard_metrics(plan, "test", "0"),
    }
    return {name: job.recipe for name, job in jobs.items()}


@pytest.mark.parametrize(
    ("setting", "changed"),
    [({"scoring": {"stem": False}}, ["score"]), ({"words": 9}, ["fit", "lead", "score"]),
     ({"shard_size": 9}, ["fit", "lead", "score"]), ({"folds": 3}, ["folds", "fit", "score"]),
     ({"gpu": True}, [])],
    ids=str,
)  # fmt: skip
def test_a_setting_changes_only_the_recipes_of_the_jobs_that_use_it(setting, changed):
    before, after = recipes(), recipes(**setting)
    assert [name for name in before if before[name] != after[name]] == changed


def test_resources_are_no_part_of_a_recipe():
    job = FitJob.of(plan_for(), "summarizers/expected-rouge", "dev")
    assert replace(job, resources=Resources(mem_mb=1)).recipe == job.recipe
    assert replace(job, most_documents=1).recipe != job.recipe


def test_reading_the_corpus_does_not_wait_for_what_is_found_in_it():
    plan = plan_for(lambda study: pytest.fail("it asked for the findings"))
    assert ReadJob.of(plan).resources.environment == "corpus"
    assert FoldsJob.of(plan).inputs == ["results/aclsum/corpus/documents.parquet"]


def test_no_script_imports_the_planner():
    scripts = sorted(ROOT.glob("workflow_scripts/*.py"))
    used = {path for script in scripts for path in imported_by(script)}
    of_the_workflow = {path.stem for path in used if path.parent.name == "workflow"}
    assert of_the_workflow == {
        "__init__",
        "optional_imports",
        "running",
        "fingerprints",
        "gpus",
        "targets",
        "told",
    }
