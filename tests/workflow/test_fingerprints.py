"""After any sequence of edits, a rerun gives the tables of a fresh run.

SUMLAB_SEQUENCES sets the number of sequences. Each goes on from the state that the last one left.
"""

import json
import os
import random
import shutil

import samples
from samples import write
from workflows import Project

METHOD = """
import importlib
import helpers
from sumlab import Summarizer

class Mine(Summarizer):
    def fit(self, examples, context):
        return {"bonus": {len(examples) % 3: 5}}

    def predict(self, document, context):
        computed = importlib.import_module("com" + "puted").WEIGHT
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
}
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
    put(folder / "mine.py", METHOD.replace("DIVISOR", str(state["method"])))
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


def test_a_rerun_after_random_edits_equals_a_fresh_run(tmp_path):
    rng, folder = random.Random(int(os.environ.get("SUMLAB_SEED", 1))), tmp_path / "work"
    state = {key: values[0] for key, values in CHOICES.items()}
    tables(lay_out(folder, state))
    for number in range(int(os.environ.get("SUMLAB_SEQUENCES", 1))):
        # Few edits at a time, since one that is noticed would hide another that is not.
        steps = rng.sample(list(CHOICES), rng.randint(1, 2)) + rng.sample(
            MISHAPS, rng.randint(1, 2)
        )
        rng.shuffle(steps)
        for count, step in enumerate(steps):
            if step in CHOICES:
                state[step] = rng.choice([value for value in CHOICES[step] if value != state[step]])
            else:
                folder = suffer(step, lay_out(folder, state), tmp_path / f"work-{number}-{count}")
        fresh = tmp_path / "fresh"
        assert tables(lay_out(folder, state)) == tables(lay_out(fresh, state)), (number, steps)
        shutil.rmtree(fresh)
        print(number, steps, flush=True)
