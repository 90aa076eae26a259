"""What a method's author writes: typed parameters, a declaration, an optional `fit`, and `predict`.

`methods/running/families.py` has what the runner does with them.
The Snakefile imports each method, so a method's file imports nothing heavy at its top.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict

from sumlab.core.budget import NO_LIMIT
from sumlab.core.cache import cached
from sumlab.core.counts import Count
from sumlab.core.documents import Array, Document, Example, Link, Listing, Model, Summary
from sumlab.core.errors import InputError
from sumlab.core.random_streams import stream_seed
from sumlab.core.resources import Resources
from sumlab.text.language import Language

if TYPE_CHECKING:
    from numpy.random import Generator

    from sumlab.text.word_vectors import WordVectors


class Need(NamedTuple):
    """Another system's output, which a method lists in its `Declaration` and reads from `Context`.

    Parameters
    ----------
    family : {"summarizers", "linkers", "features", "vectors", "toplines"}
        The list of the config that the system is in. The toplines have the name "exact".
    name : str
        Its name there. If the config lacks it, the built-in method of that name is used.

    Examples
    --------
    >>> import sumlab
    >>> class Last(sumlab.Summarizer):
    ...     def declare(self):
    ...         return sumlab.Declaration(needs=[sumlab.Need("summarizers", "lead")])
    ...     def predict(self, document, context):
    ...         return -context.scores("lead", document)
    >>> sumlab.summarize("It rained. We left.", Last, sentences=1).text
    'We left.'
    """

    family: str
    name: str

    @property
    def path(self) -> str:
        return f"{self.family}/{self.name}"


TOPLINES = Need("toplines", "exact")
EQUATIONS = Need("equations", "learned")
GOLD_SPANS = Need("linkers", "gold")
# In place of the summary of a document that a summarizer leaves out. A study does not score it.
SKIPPED = Summary("", ())


@dataclass(frozen=True)
class Declaration(Resources):
    """What a method needs, and how it is run. A method's `declare` returns one.

    Parameters
    ----------
    environment : str
        A name in envs/, or the path of a conda environment file.
    needs, training_needs : list of Need
        Other systems' outputs. `training_needs` are given to `fit` alone.
    requires : list of str
        What the corpus must have, or else the method is left out: "abstracts", "query", "sources",
        "citances", "queries", "spans", "facets" or "references".
    files : list of str
        Files that it reads and that sumlab cannot see. A change to one reruns it.
    random : bool
        Whether it runs once for each seed.
    samples : int
        If it is set, the method has this many runs, with the seeds from 1, whatever the study's.
    cross_validated : bool
        If not, `fit` runs once, and gets no example.
    label : str
        Added to the signature of every figure that depends on the method.
    threads, mem_mb, minutes, gpu
        What its jobs ask of the machine.
    fit_threads, fit_mem_mb, fit_minutes, fit_gpu
        The same for fitting, where that differs.
    fit_apart : bool
        Whether each fold and seed is fitted in a job of its own.
    batch_size : int
        If it is set, `predict_batch` is called with this many documents at a time.
    by_text : bool
        Whether it reads no query, so that it runs once for all queries of a text.
    equation : str
        The position equation that it uses. Systems that differ only in it are compared.
    is_chance : bool
        Whether its score is what chance alone gives.
    saw : str
        The protocol of what it was given outside sumlab.
    asks_server : bool
        Whether its requests may cost money. It is then a `LanguageModel` with an `is_cached`.

    Examples
    --------
    >>> import sumlab
    >>> sumlab.Declaration(random=True, mem_mb=2000, fit_mem_mb=8000).resources(fitting=True).mem_mb
    8000
    """

    needs: Sequence[Need] = ()
    training_needs: Sequence[Need] = ()
    requires: Sequence[str] = ()
    files: Sequence[str] = ()
    random: bool = False
    samples: int = 0
    cross_validated: bool = True
    label: str = ""
    fit_threads: int | None = None
    fit_mem_mb: int | None = None
    fit_minutes: int | None = None
    fit_gpu: bool | None = None
    fit_apart: bool = False
    batch_size: int = 0
    by_text: bool = False
    equation: str = ""
    is_chance: bool = False
    saw: str = "document"
    asks_server: bool = False

    def resources(self, fitting: bool = False) -> Resources:
        values = {name: getattr(self, name) for name in vars(Resources())}
        for name in values if fitting else ():
            if (for_fitting := getattr(self, f"fit_{name}", None)) is not None:
                values[name] = for_fitting
        return Resources(**values)


class Texts(NamedTuple):
    """What word vectors are made from."""

    training: list[str]  # lines of the training documents and of the corpus's background text
    looked_up: list[str]  # every text whose words will be looked up


@dataclass
class Context:
    """What a method may use besides the documents. sumlab passes one to each of its functions.

    Attributes
    ----------
    method : str
        The method's name.
    seed : int
        This run's seed. `rng` gives random numbers that follow from it.
    words, sentences : int
        The budget of a summary. One that is not set is a million.
    language : Language
        Its `code` is the corpus's language, and `terms(text)` gives a text's stemmed content words.
    model : dict
        What `fit` returned, or what `open_model` made of that.
    checkpoint : Path or None
        A file in which a long `fit` may keep its progress. Only the very same job finds it again.

    Examples
    --------
    >>> import sumlab
    >>> class Wordy(sumlab.Summarizer):
    ...     def predict(self, document, context):
    ...         return [len(context.language.terms(each)) for each in document.sentences]
    >>> sumlab.summarize("It was so. Heavy rain flooded roads.", Wordy, sentences=1).sentences
    (1,)
    """

    method: str
    seed: int
    words: int
    language: Language
    inputs: Mapping[Need, Any] = field(default_factory=dict)
    model: Model = field(default_factory=dict)
    sentences: int = NO_LIMIT
    # How a written summary is read, as in `Scoring`.
    sentence_breaks: str = "detect"
    clean: bool = True
    checkpoint: Path | None = None
    texts: Texts | None = None  # for fitting word vectors
    listing: Callable[[], Listing] = Listing  # of the study's documents, for imported summaries
    cache_scope: object = None  # what tells this system's cached results from another's
    # Takes the end of a sentence about summaries, how many it is true of, and of how many.
    notice: Callable[[str, int, int], None] = lambda kind, summaries, total: None

    def cached(self, key: object, compute: Callable[[], Any]) -> Any:
        """`compute` runs once for a key, even across a kill and a rerun."""
        return cached(self.cache_key(key), compute)

    def cache_key(self, key: object) -> object:
        return [self.method, self.cache_scope, key]

    def stream(self, *keys: object) -> int:
        return stream_seed(self.seed, self.method, *keys)

    def rng(self, *keys: object) -> Generator:
        """Random numbers that depend only on the seed, the method and `keys`, such as an id."""
        import numpy as np

        return np.random.default_rng(self.stream(*keys))

    def features(self, name: str, document: Document) -> dict[str, Array]:
        """Each column as a (queries, sentences) array, or (sentences,) for sentence features."""
        return self._input(Need("features", name)).get(document.id, {})

    def links(self, name: str, document: Document, family: str = "linkers") -> list[Link]:
        """A needed linker's links for this document's queries."""
        return self._input(Need(family, name)).get(document.id, [])

    def summary(self, name: str, document: Document) -> Summary:
        """A needed summarizer's summary of this document."""
        return self._input(Need("summarizers", name)).get(document.id, SKIPPED)

    def scores(self, name: str, document: Document) -> Array:
        """Another summarizer's score for each sentence. One that has none gives 1 to its choice."""
        import numpy as np

        summary = self.summary(name, document)
        if summary.scores:
            return np.array(summary.scores)
        return np.isin(range(len(document.sentences)), summary.sentences).astype(float)

    def vectors(self, name: str) -> WordVectors:
        """The word vectors of this name among the method's needs."""
        return self._input(Need("vectors", name))

    def topline_credit(self, document: Document) -> list[float] | None:
        """Each sentence's share of the document's best summaries."""
        return self._input(TOPLINES).get(document.id)

    def equations(self, document: Document) -> dict[str, str]:
        """Formulas by name, learned without this document."""
        return {each.name: each.formula for each in self._input(EQUATIONS)[document.id]}

    def _input(self, need: Need) -> Any:
        if need not in self.inputs:
            raise InputError(f"{self.method} uses {need}, which its declaration does not name")
        return self.inputs[need]


class Method(BaseModel):
    """What the methods of all families share. Each field of a subclass is a typed parameter."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    # For scores whose last digits are noise from the order of a sum, which must not break a tie.
    compares_roughly: ClassVar[bool] = False
    # It has a model of its own, so it can run although its `fit` was never called.
    comes_trained: ClassVar[bool] = False

    def declare(self) -> Declaration:
        """What the method needs. By default, that is the document alone."""
        return Declaration()

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        """Learn from labelled documents. A study calls it once a fold, and once on all of them.

        The dict that it returns comes back as `context.model`. It may hold what JSON holds, NumPy
        arrays, boosters, torch state dicts and scikit-learn estimators.
        """
        return {}

    def open_model(self, context: Context) -> Model:
        """Runs once a job for each model. The result takes the place of `context.model`."""
        return context.model

    def predict_batch(self, documents: Sequence[Document], context: Context) -> Sequence[Any]:
        """With a `batch_size`: what `predict` would give, for each of several documents."""
        raise NotImplementedError

    def replicate(
        self, examples: Sequence[Example], context: Context
    ) -> Iterable[tuple[str, Count]]:
        """Counts under the protocols of the method's paper, each with the protocol's name."""
        return ()

    def comparable(self, scores: Array) -> Array:
        return scores.astype("float32").astype(float) if self.compares_roughly else scores

    def defines(self, name: str) -> bool:
        return getattr(type(self), name, None) is not getattr(Method, name, None)
