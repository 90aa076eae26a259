"""Records in the first format, for what the releases' own stored studies do not have."""

import ast
import json

import pytest

import samples
import sumlab
from sumlab.core.hashing import hash_without_docstrings
from sumlab.methods.running.records import read_record

TEXT = "The dam broke. Crews came fast to the town. It rained."
LAST = '''
from sumlab import Summarizer

class Last(Summarizer):
    """The last sentences."""

    def predict(self, document, context):
        return list(range(len(document.sentences)))
'''


def system(name, method, **more):
    """As the second release recorded one."""
    fields = {"family": "summarizers", "name": name, "method": method, "params": {}, "seeds": [1]}
    fields |= {"words": None, "sentences": 1, "language": "en", "needs": [], "sweep": False}
    return fields | {"model": False, "trained_in": "", "files": {}, "users_files": {}} | more


def stored(workdir, systems, location="old"):
    config = {"corpus": {"path": "a.jsonl", "split_by": "rank"}, "language": "en"}
    config |= {"position": None, "scoring": {"baselines": {}}}
    record = {"format": 1, "study": "old", "folder": f"results/{location}", "config": config}
    record |= {"corpus": {"name": "a"}, "systems": systems}
    return samples.write(workdir / record["folder"] / "study.json", json.dumps(record)).parent


def test_cut_becomes_overflow_and_split_by_goes(tmp_path):
    systems = [
        system("cut", "genetic", params={"cut": True, "overflow": "skip"}),
        system("whole", "outputs", params={"cut": False, "overflow": "skip"}),
        system("mine", "mine.py", params={"cut": True}),
    ]
    record = read_record(stored(tmp_path, systems))
    params = [each["params"] for each in record["systems"]]
    assert params == [{"overflow": "cut"}, {"overflow": "skip"}, {"cut": True}]
    assert record["config"]["corpus"] == {"path": "a.jsonl"}


def test_a_sweep_from_another_corpus_has_its_winner_from_there_and_its_budget_from_here(tmp_path):
    samples.write(tmp_path / "last.py", LAST)
    code = {"users_files": {"last.py": hash_without_docstrings(ast.parse(LAST))}}
    candidates = [system("best~1", "lead"), system("best~2", "last.py", **code)]
    home = stored(tmp_path, [system("best", "lead", sweep=True), *candidates], "old/corpora/a")
    samples.write(home / "models/summarizers/best/choice.json", '{"chosen": 1}')
    moved = system("best", "lead", sweep=True, sentences=2, trained_in="results/old/corpora/a")
    summary = sumlab.summarize(TEXT, "best", model=stored(tmp_path, [moved], "old/corpora/b"))
    assert summary.sentences == (1, 2)


@pytest.mark.filterwarnings("error")
def test_code_that_was_hashed_without_its_docstrings_counts_as_edited_only_if_it_was(tmp_path):
    samples.write(tmp_path / "last.py", LAST)
    hashes = {"last.py": hash_without_docstrings(ast.parse(LAST))}
    study = stored(tmp_path, [system("last", "last.py", users_files=hashes)])
    assert sumlab.summarize(TEXT, "last", model=study).sentences == (2,)
    samples.write(tmp_path / "last.py", f"{LAST}\nMORE = 1\n")
    with pytest.warns(UserWarning, match=r"last\.py changed after"):
        sumlab.summarize(TEXT, "last", model=study)
