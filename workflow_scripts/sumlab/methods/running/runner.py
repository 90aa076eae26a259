"""The one runner. The study, the commands and the API all fit and run a method through it.

It keeps account of what the method is given beyond the document, since that decides which
systems it may be ranked with.
"""

from collections import UserList
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, cast

from sumlab.core.documents import Document, Example, Listing, Query
from sumlab.core.errors import DocumentError, InputError, listed, warn
from sumlab.core.notices import Notice
from sumlab.core.plugins import file_reads
from sumlab.core.plugins.registry import plugin_class
from sumlab.core.plugins.users_code import blaming, users_file
from sumlab.core.progress import progress
from sumlab.methods.base import GOLD_SPANS, TOPLINES, Context, Method, Model, Need, Texts
from sumlab.methods.running.families import declaration_of, outputs_of, verb_of
from sumlab.methods.running.system import System
from sumlab.text.language import language

_GOLD_IN = {TOPLINES: "toplines", GOLD_SPANS: "gold-spans"}
_WITH_QUERIES = {"queries", "citances", "spans", "facets"}


class Output(NamedTuple):
    """What a system gave. It is another system's input."""

    values: Any  # by document id, except for word vectors
    # What it was made from: queries, gold-spans, toplines, or same-corpus for equations that were
    # fitted on the documents that they are used on.
    given: frozenset[str] = frozenset()


Inputs = Mapping[Need, Output]


class Runner:
    def __init__(
        self, system: System, listing: Callable[[], Listing] = Listing, method: Method | None = None
    ) -> None:
        """`method` is one that a notebook defined. Any other is found by its name."""
        self.system, self.listing, self.file = system, listing, users_file(system.method)
        self.is_users = bool(self.file or method)
        kind = type(method) if method else plugin_class(system.family, system.method)
        with self.running():
            self.method: Method = method or kind(**system.params)
            self.declaration = declaration_of(self.method)
        if self.file:
            file_reads.note_plugin(system.params, self.declaration.files)
        self.given = {*system.given, self.declaration.saw} - {"document"}
        if _WITH_QUERIES & set(self.declaration.requires):
            self.given.add("queries")
        self._model: Model = {}
        self.notices: list[Notice] = []

    def running(self, step: str = "", function: object = None) -> AbstractContextManager[None]:
        """Around every call of the method's own code."""
        return blaming(", ".join(filter(None, (self.system.path, step))), self.file, function)

    def context(self, inputs: Inputs, seed: int) -> Context:
        return Context(
            method=Path(self.system.method).stem,
            seed=seed,
            words=self.system.budget.words,
            sentences=self.system.budget.sentences,
            language=language(self.system.language),
            sentence_breaks=self.system.sentence_breaks,
            clean=self.system.clean,
            inputs={need: output.values for need, output in inputs.items()},
            model=self._model,
            listing=self.listing,
            cache_scope=self._cache_scope(seed),
            notice=self._notice,
        )

    def _notice(self, kind: str, summaries: int, total: int) -> None:
        self.notices.append(Notice(kind, self.system.id.name, summaries, total))

    def _cache_scope(self, seed: int) -> object:
        """A user's key may be just a document's id. Those of our own methods say everything."""
        if not self.is_users:
            return None
        return [self.system.params, seed if self.declaration.random else None]

    def fit(
        self,
        examples: Sequence[Example],
        inputs: Inputs,
        seed: int,
        checkpoint: Path | None = None,
        texts: Texts | None = None,
    ) -> Model:
        """The method gets nothing of any other document, not even through its inputs."""
        names = [example.document.id for example in examples]
        inputs = {need: _only(names, output) for need, output in inputs.items()}
        context = replace(self.context(inputs, seed), checkpoint=checkpoint, texts=texts)
        with self.running("fitting", self.method.fit):
            model = self.method.fit([_copy_of_example(example) for example in examples], context)
            if not isinstance(model, dict):
                raise InputError(f"`fit` must return a dict, not a {type(model).__name__}")
        return model

    def use(self, model: Model, inputs: Inputs, seed: int) -> None:
        """Predict with this model from now on."""
        context = replace(self._predicting(inputs, seed), model=model)
        with self.running("opening its model"):
            self._model = self.method.open_model(context)

    def predict(self, documents: Sequence[Document], inputs: Inputs, seed: int) -> Output:
        """Those of a group run one after another, as they may share the work on their text."""
        same_as = _first_with_each_text(documents) if self.declaration.by_text else {}
        distinct = [each for each in documents if same_as.get(each.id, each.id) == each.id]
        values = self._predicted(sorted(distinct, key=lambda each: each.group), inputs, seed)
        found = {each.id: values[same_as.get(each.id, each.id)] for each in documents}
        return Output(found, frozenset(self.given))

    def _predicted(
        self, documents: Sequence[Document], inputs: Inputs, seed: int
    ) -> dict[str, Any]:
        context, size = self._predicting(inputs, seed), self.declaration.batch_size or 1
        batches = [documents[start : start + size] for start in range(0, len(documents), size)]
        values: dict[str, Any] = {}
        for batch in progress(batches, f"{self.system.name}, seed {seed}"):
            names = [document.id for document in batch]
            values |= dict(zip(names, self._outputs(batch, context), strict=True))
        return values

    def _outputs(self, batch: Sequence[Document], context: Context) -> list[Any]:
        """A failure names the document at fault, or else all of the batch."""
        names = listed((repr(document.id) for document in batch), 100)
        with self.running(f"document {names}", verb_of(self.method, self.declaration)):
            handed = [self._handed(document) for document in batch]
            try:
                return outputs_of(self.method, self.declaration, handed, context)
            except DocumentError as error:
                failure = error
        raise InputError(f"{self.system.path}, {failure}")

    def _predicting(self, inputs: Inputs, seed: int) -> Context:
        inputs = {need: inputs[need] for need in self.declaration.needs}
        if TOPLINES in inputs and _GOLD_IN[TOPLINES] not in self.given:
            warn(
                f"{self.system.name} has the toplines among its `needs`, so it sees the answer "
                "for each document and is not ranked with the others; to learn from toplines, "
                "name them under `training_needs`"
            )
        for need, output in inputs.items():
            self.given |= output.given
            if need in _GOLD_IN:
                self.given.add(_GOLD_IN[need])
        return self.context(inputs, seed)

    def _handed(self, document: Document) -> Document:
        copy = _copy_of_document(document)
        if "queries" not in self.given and document.has_citances:
            copy.queries = cast(list[Query], WatchedQueries(document.queries, self._note_queries))
        return copy

    def _note_queries(self) -> None:
        if "queries" not in self.given:
            self.given.add("queries")
            warn(
                f"{self.system.name} reads `document.queries`, so it does not count as working "
                'from the document alone; declare that with `requires=["queries"]`'
            )


class WatchedQueries(UserList[Query]):
    """A list that reports being read. Every operation of a `UserList` goes through `data`."""

    def __init__(self, queries: Sequence[Query], on_read: Callable[[], None] = lambda: None):
        self._queries, self._on_read = list(queries), on_read

    @property
    def data(self) -> list[Query]:
        self._on_read()
        return self._queries

    @data.setter
    def data(self, queries: list[Query]) -> None:
        self._queries = queries

    def __repr__(self) -> str:
        """Printing a document is not reading its queries."""
        return "<queries>"

    def __copy__(self) -> Any:
        return list(self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.data,)


def _first_with_each_text(documents: Sequence[Document]) -> dict[str, str]:
    """By id, for the documents that have a query."""
    first: dict[object, str] = {}

    def text(d: Document) -> object:
        return d.title, (*d.sentences,), (*d.sections,), (*d.kinds,), (*d.sources,)

    return {each.id: first.setdefault(text(each), each.id) for each in documents if each.query}


def _copy_of_document(document: Document) -> Document:
    """What a method does to its lists must not reach the next seed, fold or system."""
    lists = {name: list(value) for name, value in vars(document).items() if isinstance(value, list)}
    return replace(document, **cast(dict[str, Any], lists))


def _copy_of_example(example: Example) -> Example:
    document = _copy_of_document(example.document)
    return Example(document, list(example.links), list(example.references), example.split)


def _only(names: Sequence[str], output: Output) -> Output:
    if not isinstance(output.values, Mapping):
        return output
    return Output({name: output.values[name] for name in names if name in output.values})
