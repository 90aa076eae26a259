"""Every public name can be found, is explained, and has an example that runs."""

import ast
import inspect
import pydoc
import re
from pathlib import Path

import pytest
from pydantic import BaseModel

import samples
import sumlab
from docstrings import check_examples_of
from sumlab.report.table import Table
from sumlab.workflow.record import _description

PUBLIC = {name: getattr(sumlab, name) for name in sumlab.__all__}
FUNCTIONS = [name for name, thing in PUBLIC.items() if inspect.isfunction(thing)]
PUBLIC |= {"Table": Table, "Table.latex": Table.latex}
# The first needs a study, so its example runs beside one.
WITHOUT_AN_EXAMPLE_HERE = ("load_scores", "Table.latex")
# sumlab makes these, and a user gives them nothing.
NOT_BUILT_BY_USERS = ("Context", "InputError", "Table")


@pytest.mark.filterwarnings("ignore::sumlab.core.errors.InputWarning")
@pytest.mark.parametrize("name", [name for name in PUBLIC if name not in WITHOUT_AN_EXAMPLE_HERE])
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_examples_of(PUBLIC[name])


def explained_in(thing):
    """The names that head an indented paragraph, in the sections on parameters."""
    sections = re.split(r"^(\w[\w ]+)\n-+\n", inspect.getdoc(thing), flags=re.M)
    by_title = dict(zip(sections[1::2], sections[2::2], strict=True))
    text = "".join(
        by_title.get(key, "") for key in ("Parameters", "Other Parameters", "Attributes")
    )
    heads = re.findall(r"^\*{0,2}(\w[\w, ]*?)(?: : .*)?\n {4}\w*\S", text, re.M)
    return {name for head in heads for name in head.split(", ")}


@pytest.mark.parametrize("name", [name for name in PUBLIC if name not in NOT_BUILT_BY_USERS])
def test_every_parameter_is_explained_and_no_other(name):
    thing = PUBLIC[name]
    is_a_model = isinstance(thing, type) and issubclass(thing, BaseModel)
    parameters = set(thing.model_fields if is_a_model else inspect.signature(thing).parameters)
    if "scoring" in parameters:
        parameters |= set(sumlab.api.keywords.ScoringKeywords.__annotations__)
    assert explained_in(thing) == parameters - {"self"}


def test_dir_all_and_a_type_checker_see_the_same_names():
    tree = ast.parse(Path(sumlab.__file__).read_text("utf-8"))
    (block,) = (
        n for n in tree.body if isinstance(n, ast.If) and ast.unparse(n.test) == "TYPE_CHECKING"
    )
    homes = {alias.name: node.module for node in block.body for alias in node.names}
    assert homes == {name: getattr(sumlab, name).__module__ for name in sumlab.__all__}
    assert set(dir(sumlab)) == {*sumlab.__all__, "SNAKEFILE", "__version__"}
    with pytest.raises(AttributeError, match="no attribute 'compar'"):
        _ = sumlab.compar


def test_help_lists_every_function():
    page = pydoc.render_doc(sumlab, renderer=pydoc.plaintext).partition("\nFUNCTIONS\n")[2]
    assert len(FUNCTIONS) >= 10 and all(f"\n    {name}(" in f"\n{page}" for name in FUNCTIONS)


def test_a_method_is_not_described_by_its_base_classs_docstring(tmp_path):
    code = "from sumlab import Summarizer\nclass Bare(Summarizer):\n    def predict(self): ...\n"
    entries = [str(samples.write(tmp_path / "bare.py", code)), "lead"]
    study = samples.study({"summarizers": entries})
    described = {system.name: _description(study, system).about for system in study.listed}
    assert described["bare"] == "" and described["lead"] and "base class" not in described["lead"]
