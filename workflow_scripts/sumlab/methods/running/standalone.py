"""Running a method on documents without a study."""

from collections.abc import Mapping, Sequence
from typing import Any

from sumlab.core.budget import Budget
from sumlab.core.documents import Document, Example
from sumlab.core.errors import InputError, warn, wrong_type
from sumlab.core.hub import check_torch
from sumlab.core.notices import warnings_by_kind
from sumlab.core.plugins.registry import base_class, plugin_class, plugin_names
from sumlab.core.validation import validate
from sumlab.methods.base import Method, Model, Need
from sumlab.methods.running.ignored_queries import QUERY, may_read_query, tell_of_ignored_query
from sumlab.methods.running.runner import Inputs, Output, Runner
from sumlab.methods.running.system import System
from sumlab.methods.summarizers import Summarizer

DEFAULT_WORDS = 100


def standalone_runner(
    family: str, method: Any, params: Mapping[str, Any], words: int | None, language: str
) -> Runner:
    """`method` is a built-in name, a file, or a class or an instance from a notebook."""
    base = base_class(family)
    if isinstance(method, str):
        name, kind = method, plugin_class(family, method)
    elif isinstance(method, base):
        name, kind, params = type(method).__name__, type(method), {**dict(method), **params}
    elif isinstance(method, type) and issubclass(method, base):
        name, kind = method.__name__, method
    else:
        raise wrong_type("method", f"a name, a Python file, or a {base.__name__}", method)
    built: Method = (
        method
        if isinstance(method, base) and params == dict(method)
        else validate(kind, params, name)
    )
    if isinstance(built, Summarizer) and words is None and built.sentences is None:
        words = built.words or DEFAULT_WORDS
    budget = Budget.of(words, None)
    system = System(
        family=family, name=name, method=name, params=dict(params), budget=budget, language=language
    )
    return Runner(system, method=None if isinstance(method, str) else built)


def run_standalone(
    runner: Runner,
    documents: Sequence[Document],
    train: Sequence[Example] = (),
    inputs: Inputs | None = None,
    must_read_query: bool = False,
) -> Output:
    """A system that it needs, and is not given, is the built-in method of that name."""
    system, learns = runner.system, runner.method.defines("fit")
    if learns and not (train or runner.method.comes_trained):
        raise InputError(
            f"'{system.name}' needs what a study has learned; name that study's results "
            "as the model, or try the model 'pretrained'. In Python, `train` takes examples too"
        )
    if runner.declaration.environment == "neural":
        check_torch(f"'{system.name}'")
    model: Model = {}
    if train:
        _check_training(runner, documents, train)
        needs = [*runner.declaration.needs, *runner.declaration.training_needs]
        supplied = _supplied(system, needs, [example.document for example in train])
        model = runner.fit(train, supplied, system.seeds[0])
    missing = [need for need in runner.declaration.needs if need not in (inputs or {})]
    inputs = {**(inputs or {}), **_supplied(system, missing, documents)}
    return predicted(runner, model, documents, inputs, must_read_query)


def predicted(
    runner: Runner,
    model: Model,
    documents: Sequence[Document],
    inputs: Inputs,
    must_read_query: bool,
) -> Output:
    """With the first seed. What a study would put in its report becomes warnings."""
    system, reads_query = runner.system, may_read_query(runner, model, inputs)
    if system.family == "summarizers" and not reads_query:
        tell_of_ignored_query(system.name, documents, is_error=must_read_query)
    seed = system.seeds[0]
    runner.use(model, inputs, seed)
    output = runner.predict(documents, inputs, seed)
    for warning in warnings_by_kind(runner.notices).values():
        warn(warning)
    return output._replace(given=output.given | {QUERY}) if reads_query else output


def _supplied(system: System, needs: Sequence[Need], documents: Sequence[Document]) -> Inputs:
    supplied = {}
    for family, name in needs:
        if family not in ("linkers", "summarizers", "features") or name not in plugin_names(family):
            raise InputError(
                f"'{system.name}' needs what a study has learned, its {family} '{name}'; name "
                "that study's results as the model, or try the model 'pretrained'"
            )
        words = system.budget.words if family == "summarizers" else None
        runner = standalone_runner(family, name, {}, words, system.language)
        supplied[Need(family, name)] = run_standalone(runner, documents)
    return supplied


def _check_training(
    runner: Runner, documents: Sequence[Document], train: Sequence[Example]
) -> None:
    if not runner.method.defines("fit"):
        raise InputError(f"'{runner.system.name}' learns nothing, so `train` cannot apply")
    if len({example.document.id for example in train}) < len(train):
        raise InputError("train: two documents have the same id")
    learned = {(*example.document.sentences, example.document.query) for example in train}
    for document in documents:
        if (*document.sentences, document.query) in learned:
            raise InputError(
                f"the document '{document.id}' is also under `train`, so the method would have "
                "seen its answer"
            )
