"""A user's method gets back what it gave, runs apart from other files, and is named when it fails."""

import json
from collections import Counter, OrderedDict, defaultdict, namedtuple

import numpy as np
import pytest

import sumlab
from samples import write
from sumlab.core.plugins.code_hash import code_hash, users_files
from sumlab.core.plugins.registry import plugin_file, plugin_names
from sumlab.methods.learning.trees import fit_trees
from sumlab.tables.models import load_model, save_model
from workflows import ROOT

DOCUMENT = sumlab.Document("story", ["One.", "Two.", "Three."])


def method(path, body, top=""):
    lines = [f"from sumlab import Summarizer\n{top}", "class Mine(Summarizer):"]
    return str(
        write(
            path,
            "\n".join([*lines, f"    def predict(self, document, context):\n        {body}\n"]),
        )
    )


def chosen(file, **params):
    return sumlab.summarize([DOCUMENT], file, words=1, **params)[0].text


@pytest.mark.parametrize(
    "scores",
    [
        [1e-60, 1e-55, 1e-50],
        [1700000001, 1700000002, 1700000003],
        [1e40, 1e45, 1e50],
        [1 + 1e-15, 1 + 2e-15, 1 + 3e-15],
        [2**60, 2**60 + 1, 2**60 + 2],
        [10**400, 10**400 + 1, 10**400 + 2],
        [-1e-50, -1e-55, -1e-60],
        [False, False, True],
    ],
    ids=lambda scores: repr(scores[0])[:20],
)
def test_the_highest_score_wins_at_any_scale(scores, tmp_path):
    assert chosen(method(tmp_path / "m.py", f"return {scores}")) == "Three."


@pytest.mark.parametrize(
    "model",
    [
        {"prior": {0: 0.0, 1: 1.0}},
        {"pairs": {("a", "b"): [1, (2, 3)], None: {True}}, 7: frozenset("ab")},
        {"counts": Counter("aab"), "ordered": OrderedDict(b=1, a=2), "odd": float("inf")},
        {
            "bare": defaultdict(None, a=1),
            "lists": defaultdict(list, {1: [2]}),
            "sumlab.type": "file",
        },
    ],
)
def test_a_model_comes_back_with_its_types(model, tmp_path):
    save_model(model, tmp_path, {})
    loaded = load_model(tmp_path)
    assert loaded == model and list(map(type, loaded.values())) == list(map(type, model.values()))


def test_arrays_may_lie_anywhere_in_a_model_and_other_objects_are_refused(tmp_path):
    save_model({"layers": [{1: np.arange(3)}, (np.eye(2),)]}, tmp_path, {})
    np.testing.assert_equal(load_model(tmp_path), {"layers": [{1: np.arange(3)}, (np.eye(2),)]})
    with pytest.raises(sumlab.InputError, match="cannot hold a Document"):
        save_model({"deep": [DOCUMENT]}, tmp_path, {})


@pytest.mark.parametrize("name", ["part-0.lgb", "part-1.npy", "model.json"])
@pytest.mark.parametrize("knows_sizes", [True, False])
def test_half_a_model_file_is_named(name, knows_sizes, tmp_path):
    rows = np.random.default_rng(0).random((200, 2))
    save_model({"trees": fit_trees(rows, rows[:, 0], 1, 5, 5), "rows": rows}, tmp_path, {})
    if not knows_sizes:
        manifest = json.loads((tmp_path / "model.json").read_text())
        write(tmp_path / "model.json", json.dumps(manifest | {"sizes": {}}))
    data = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) // 2])
    with pytest.raises(sumlab.InputError, match=name):
        load_model(tmp_path)


@pytest.mark.parametrize("module", ["settings", "settings.inner"])
@pytest.mark.parametrize("late", [False, True])
def test_two_folders_each_get_their_own_modules(module, late, tmp_path):
    statement, files = f"from {module} import SIGN", []
    for folder, sign in (("a", -1), ("b", 1)):
        write(tmp_path / folder / f"{module.replace('.', '/')}.py", f"SIGN = {sign}")
        body = f"{statement}; " if late else ""
        path = tmp_path / folder / "method.py"
        files.append(method(path, f"{body}return [0, SIGN, 2 * SIGN]", "" if late else statement))
    assert [chosen(file) for file in files * 2] == ["One.", "Three."] * 2


def test_an_edit_counts_at_once_in_a_notebook(tmp_path):
    file = method(tmp_path / "m.py", "return [0, SIGN, 2 * SIGN]", "from sign import SIGN")
    for sign, expected in (("+1", "Three."), ("-1", "One.")):
        write(tmp_path / "sign.py", f"SIGN = {sign}")
        assert chosen(file) == expected


def test_a_method_cannot_change_the_callers_document(tmp_path):
    chosen(method(tmp_path / "m.py", "document.sentences.reverse(); return [1, 0, 0]"))
    assert DOCUMENT.sentences == ["One.", "Two.", "Three."]


def with_field(field, folder):
    source = f"from sumlab import Summarizer\nclass M(Summarizer):\n    {field}\n    def predict(self, d, c): return [3, 2, 1]"
    document = sumlab.Document("d", ["The dam broke.", "The dam broke again.", "Crews came."])
    return sumlab.summarize([document], str(write(folder / "m.py", source)), words=9)[0].sentences


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("field", "expected"),
    [("sentences: int | None = 1", (0,)), ("block_trigrams: bool = True", (0, 2))],
)
def test_a_method_may_give_a_shared_setting_another_default(field, expected, tmp_path):
    assert with_field(field, tmp_path) == expected


@pytest.mark.parametrize("field", ["sentences: int = 1", "overflow: float = 2", "words: str = 'a'"])
def test_a_parameter_may_not_take_the_name_of_a_shared_setting(field, tmp_path):
    message = rf"`{field.split(':')[0]}`, of another type. Rename your parameter.*m.py, line 2"
    with pytest.raises(sumlab.InputError, match=message):
        with_field(field, tmp_path)


def test_a_written_summary_has_one_sentence_a_line_and_is_cut_only_on_request(tmp_path):
    source = (
        "from sumlab import Summarizer\nclass M(Summarizer):\n    def write(self, d, c): return {}"
    )
    file = str(write(tmp_path / "m.py", source.format("'Rain fell. The dam broke.'")))
    assert chosen(file) == "Rain fell.\nThe dam broke." and chosen(file, overflow="cut") == "Rain"
    write(tmp_path / "m.py", source.format("[1, 2, 3]"))
    with pytest.raises(sumlab.InputError, match="`write` must return text, not a list"):
        chosen(file)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (defaultdict(lambda: 1), "defaultdict must default to one of int"),
        (namedtuple("Point", "x")(1), "cannot hold a Point"),
        (type("Words", (list,), {})(), "cannot hold a Words"),
        (np.ma.array([1]), "cannot hold a MaskedArray"),
    ],
)
def test_what_would_come_back_as_another_type_is_refused(value, message, tmp_path):
    with pytest.raises(sumlab.InputError, match=message):
        save_model({"part": value}, tmp_path, {})


@pytest.mark.parametrize(
    ("body", "top", "message"),
    [
        ("return {}['x']", "", r"document 'story': KeyError: 'x' \(m.py, line 5\)"),
        ("return [float('nan')] * 3", "", r"document 'story': it returned NaN.*\(m.py, line 4\)"),
        ("return None", "", r"document 'story': it returned scores of shape \(\).*line 4"),
        ("return helper.fail()", "import helper", r"ZeroDivisionError.*\(helper.py, line 2\)"),
        ("return (", "", r"m.py cannot be loaded: SyntaxError.*line 5\)"),
        ("pass", "import missing_module", r"cannot be loaded: ModuleNotFoundError.*line 2\)"),
    ],
)
def test_a_failure_names_the_document_and_the_line(body, top, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "helper.py", "def fail():\n    return 1 / 0")
    method(tmp_path / "m.py", body, top)
    with pytest.raises(sumlab.InputError, match=message):
        chosen("m.py")


@pytest.mark.parametrize(
    ("statement", "init"),
    [
        ("import helpers", "from helpers.core import w"),
        ("import helpers", "from . import core"),
        ("import helpers", "from .core import *"),
        ("import helpers.core", ""),
        ("from helpers import core", ""),
        ("def late():\n    from helpers.deep import more", ""),
    ],
)
def test_the_code_hash_follows_every_import(statement, init, tmp_path):
    file = write(tmp_path / "m.py", statement)
    write(tmp_path / "helpers/__init__.py", init)
    write(tmp_path / "helpers/deep/more.py", "from ..core import w")
    hashes = set()
    for value in "12":
        write(tmp_path / "helpers/core.py", f"w = {value}")
        hashes.add(code_hash(file))
    assert len(hashes) == 2 and "m.py" in users_files(file)


def test_no_method_and_no_training_job_depends_on_the_scorer():
    from sumlab.core.plugins.code_hash import imported_by

    files = [
        ROOT / f"workflow_scripts/{job}.py"
        for job in ("fit_system", "predict_shard", "find_toplines")
    ]
    for family in ("vectors", "features", "linkers", "facets", "summarizers"):
        files += [plugin_file(family, name) for name in plugin_names(family)]
    used = {
        path.relative_to(ROOT / "workflow_scripts") for file in files for path in imported_by(file)
    }
    scorer = {"statistics", "metrics", "sharedtask", "report", "evaluation", "rouge.py"}
    assert not [path for path in used if scorer & set(path.parts)]
