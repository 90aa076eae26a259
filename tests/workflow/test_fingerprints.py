"""After any sequence of edits, a rerun gives the tables of a fresh run.

Under `-m slow`, SUMLAB_SEQUENCES sets their number. Each goes on from the last one's state.
"""

import json
import os
import random
import re
import shutil

import pytest

import samples
from samples import write
from workflows import Project

pytestmark = pytest.mark.xdist_group("fingerprints")
METHOD = """
import importlib
import helpers
from sumlab import Summarizer

class Mine(Summarizer):
    "PROMPT"

    def fit(self, examples, context):
        return {"bonus": {len(examples) % 3: 5}}

    def predict(self, document, context):
        computed = importlib.import_module("com" + "puted").WEIGHT + len(self.__doc__)
        computed += int(open("WEIGHTS".lower()).read())
        return [
            (len(text) * helpers.WEIGHT + k * computed + context.model["bonus"].get(k, 0)) % DIVISOR
            for k, text in enumerate(document.sentences)
        ]
"""
CHOICES = {
    "words": [10, 18, 30],
    "systems": [["lead", "mine.py"], ["mine.py"], [{"method": "lead", "words": 9}, "mine.py"]],
    "stem": [True, False],
    "folds": [2, 3],
    "shard_size": [400, 401],
    "validation": ["cross", "holdout"],
    "text": [0, 1, 2],
    "layout": ["dev", "test"],
    "method": [5, 7, 9],
    "helper": [1, 2, 3],
    "computed": [1, 2, 3],
    "stop list": ["the", "use", "our"],
    "data": [1, 2, 3],
    "prompt": ["a", "ab", "abc"],
}
FIRST = {key: values[0] for key, values in CHOICES.items()}
FRESH = {}  # the tables of a fresh run, by its state
# A job that must run again after each kind of edit.
CONCERNS = dict.fromkeys(["method", "helper", "words", "prompt"], "fit_system/summarizers/mine")
CONCERNS |= dict.fromkeys(["computed", "data"], "predict_shard/summarizers/mine")
CONCERNS |= dict.fromkeys(["stem", "stop list", "systems"], "score_shard")
CONCERNS |= dict.fromkeys(["text", "layout", "validation"], "read_corpus")
CONCERNS |= {"folds": "assign_folds", "shard_size": "plan_study"}
MISHAPS = ["lose .snakemake", "move", "copy", "dry run", "partial run"]


def put(path, text):
    """As an older copy would be restored: with a date before that of any result."""
    if not path.exists() or path.read_text() != text:
        os.utime(write(path, text), (1e9, 1e9))


def lay_out(folder, state):
    lines = [json.dumps(record) for record in samples.records(9, state["text"])]
    put(folder / "corpus/train/a.jsonl", "\n".join(lines[:6]))
    for other in set(CHOICES["layout"]) - {state["layout"]}:
        if (folder / "corpus" / other).exists():
            (folder / "corpus" / other).rename(folder / "corpus" / state["layout"])
    put(folder / "corpus" / state["layout"] / "b.jsonl", "\n".join(lines[6:]))
    put(
        folder / "mine.py",
        METHOD.replace("DIVISOR", str(state["method"])).replace("PROMPT", state["prompt"]),
    )
    put(folder / "weights", str(state["data"]))
    put(folder / "helpers/__init__.py", "from .deep.core import WEIGHT")
    put(folder / "helpers/deep/core.py", f"WEIGHT = {state['helper']}")
    put(folder / "computed.py", f"WEIGHT = {state['computed']}")
    put(folder / "stop.txt", state["stop list"])
    config = {key: state[key] for key in ("words", "folds", "shard_size", "validation")}
    config |= {"study": "s", "corpus": {"path": "corpus"}, "summarizers": state["systems"]}
    scoring = {
        "stem": state["stem"],
        "stopwords": "stop.txt",
        "rouge_score": False,
        "resamples": 100,
    }
    return Project(folder, config | {"topline": None, "scoring": scoring})


def suffer(mishap, project, new_folder):
    folder = project.folder
    if mishap == "lose .snakemake":
        shutil.rmtree(folder / ".snakemake", ignore_errors=True)
    elif mishap == "move":
        return folder.rename(new_folder)
    elif mishap == "copy":
        return shutil.copytree(folder, new_folder, ignore=shutil.ignore_patterns(".snakemake"))
    else:
        project.run(*(["scores", "--dry-run"] if mishap == "dry run" else ["corpus"]))
    return folder


def tables(project):
    project.run("scores", "predictions")
    names = ("scores.parquet", "comparisons.parquet", "predictions/summarizers.parquet")
    return [project.table(name) for name in names]


def sequences(rng, count):
    """Distinct ones. Every kind of step comes once before any comes again."""
    seen, edits, mishaps = set(), [], []
    while len(seen) < count:
        edits = edits or rng.sample(list(CHOICES), len(CHOICES))
        mishaps = mishaps or rng.sample(MISHAPS, len(MISHAPS))
        # Few edits at a time, since one that is noticed would hide another that is not.
        steps = [edits.pop(), mishaps.pop(), *rng.sample([*CHOICES, *MISHAPS], rng.randint(0, 1))]
        rng.shuffle(steps)
        if tuple(steps) not in seen:
            seen.add(tuple(steps))
            yield steps


def edit(state, step, rng):
    state[step] = rng.choice([value for value in CHOICES[step] if value != state[step]])


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished") / "work"
    tables(lay_out(folder, FIRST))
    return folder


@pytest.mark.parametrize("step", CHOICES)
def test_every_kind_of_edit_is_noticed_by_the_job_that_it_concerns(step, finished, tmp_path):
    """Without .snakemake/, only the fingerprints can tell."""
    folder, state = suffer("copy", lay_out(finished, FIRST), tmp_path / "work"), dict(FIRST)
    edit(state, step, random.Random(1))
    planned = lay_out(folder, state).run("scores", "--dry-run").stdout
    assert re.search(rf"log: results/s/logs/{CONCERNS[step]}", planned)


def test_nothing_else_is_taken_for_an_edit(finished, tmp_path):
    folder = suffer("copy", lay_out(finished, FIRST), tmp_path / "work")
    write(folder / "notes.txt", "Unrelated.")
    assert "Nothing to be done" in lay_out(folder, FIRST).run("scores", "--dry-run").stdout


@pytest.mark.slow
def test_a_rerun_after_random_edits_equals_a_fresh_run(finished, tmp_path):
    rng, state = random.Random(int(os.environ.get("SUMLAB_SEED", 1))), dict(FIRST)
    folder = shutil.copytree(finished, tmp_path / "work")
    for number, steps in enumerate(sequences(rng, int(os.environ.get("SUMLAB_SEQUENCES", 1)))):
        for count, step in enumerate(steps):
            if step in CHOICES:
                edit(state, step, rng)
            else:
                folder = suffer(step, lay_out(folder, state), tmp_path / f"work-{number}-{count}")
        fresh = tmp_path / "fresh"
        if (key := json.dumps(state)) not in FRESH:
            FRESH[key] = tables(lay_out(fresh, state))
            shutil.rmtree(fresh)
        assert tables(lay_out(folder, state)) == FRESH[key], (number, steps)
        print(number, steps, flush=True)
