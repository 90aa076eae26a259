"""Fitting a system's models, and storing them."""

from collections.abc import Container, Sequence
from pathlib import Path

from sumlab.core.documents import Example
from sumlab.core.errors import CannotWork
from sumlab.core.folds import FINAL, groups_of
from sumlab.core.progress import progress
from sumlab.corpora.preparing.copies import Copies
from sumlab.methods.base import Texts
from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.runner import Runner
from sumlab.methods.running.stored import StoredModels
from sumlab.methods.running.system import System
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.left_out import leave_out_models
from sumlab.tables.models import save_model
from sumlab.tables.parts import FEWEST_LABELLED
from sumlab.text.language import words


def fit_models(
    system: System,
    examples: Sequence[Example],
    inputs: StoredInputs,
    corpus: CorpusTables,
    models: StoredModels,
    checkpoints: Path,
    texts: Texts | None,
) -> None:
    """A fold's model is fitted on the other folds."""
    runner, copies = Runner(system), Copies(corpus)
    for seed, fold in progress(models.seeds_and_folds(), f"{system.name}: models"):
        folds = {} if fold == FINAL else corpus.folds()
        kept = [example for example in examples if folds.get(example.document.id) != fold]
        checkpoint = checkpoints / f"{system.name}-seed{seed}-fold{fold}"
        try:
            kept = _without(copies.left_out(fold), kept)
            model = runner.fit(kept, inputs.for_seed(seed), seed, checkpoint, texts)
        except CannotWork as reason:
            return leave_out_models(models.path(seed, fold), reason)
        with runner.running("storing its model", runner.method.fit):
            save_model(model, models.path(seed, fold), system.model_dump(mode="json"))


def _without(copies: Container[str], examples: Sequence[Example]) -> list[Example]:
    kept = [example for example in examples if example.document.id not in copies]
    if len(kept) < len(examples) and len(set(groups_of(kept).values())) < FEWEST_LABELLED:
        raise CannotWork(
            f"fewer than {FEWEST_LABELLED} training documents remain without the copies of the "
            "documents that are scored"
        )
    return kept


def training_examples(corpus: CorpusTables, parts: Sequence[str], most: int) -> list[Example]:
    """Test documents, where a protocol learns from those, come without their gold."""
    labelled = [part for part in parts if part != "test"]
    ids = corpus.training_sample(most, *labelled) if labelled else []
    if "test" in parts:
        ids += corpus.training_sample(most, "test")
    return corpus.examples(ids)


def texts_of(
    corpus: CorpusTables, queries_from_references: bool, most_documents: int = 10_000
) -> Texts:
    copies = Copies(corpus).left_out()
    training = [line for text in corpus.background(copies) for line in text.split("\n")]
    for part in (corpus.training_part, "extra"):
        sample = corpus.training_sample(most_documents, part)
        documents = corpus.documents([name for name in sample if name not in copies])
        training += [sentence for document in documents for sentence in document.sentences]
    looked_up: list[str] = []
    query_words: set[str] = set()
    for document in corpus.documents(
        [name for part in ("train", "dev", "test") for name in corpus.ids(part)]
    ):
        looked_up += document.sentences
        if queries_from_references:
            query_words.update(word for query in document.queries for word in words(query.text))
        else:
            looked_up += [query.text for query in document.queries]
    # An encoder would carry a reference's phrasing into the vectors of a document's words.
    # So it gets only the words that no document has, each by itself.
    if query_words:
        query_words.difference_update(word for text in looked_up for word in words(text))
    return Texts(training, looked_up + sorted(query_words))
