"""Fitting a system's models, and storing them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sumlab.core.folds import FINAL, model_folder
from sumlab.core.jobs import progress
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.inputs import StoredInputs
from sumlab.engine.models import save_model
from sumlab.engine.runner import Runner, Spec
from sumlab.method import Texts
from sumlab.text.language import words


def fit_models(
    spec: Spec,
    files: Mapping[str, Any],
    corpus: CorpusTables,
    seeds_and_folds: Sequence[Sequence[int]],
    root: str,
    most_documents: int,
    checkpoints: Path | None = None,
) -> None:
    """A fold's model is fitted on the other folds, and the final one on all of them."""
    runner = Runner(spec)
    examples, of_corpus = [], dict[str, Any]()
    if runner.declaration.cross_validated:
        examples = corpus.examples(corpus.training_sample(most_documents))
    elif spec["family"] == "vectors":
        of_corpus["texts"] = texts_of(corpus, spec["queries_from_references"], most_documents)
    inputs = StoredInputs(files, corpus, [example.document.id for example in examples])
    for seed, fold in progress(seeds_and_folds, f"{spec['name']}: models"):
        folds = {} if fold == FINAL else corpus.folds()
        kept = [example for example in examples if folds.get(example.document.id) != fold]
        checkpoint = checkpoints and checkpoints / f"seed{seed}-fold{fold}"
        model = runner.fit(kept, inputs.for_seed(seed), seed, checkpoint=checkpoint, **of_corpus)
        with runner.running("storing its model", runner.method.fit):
            save_model(model, model_folder(root, seed, fold), spec)


def texts_of(
    corpus: CorpusTables, queries_from_references: bool, most_documents: int = 10_000
) -> Texts:
    training = [line for text in corpus.background() for line in text.split("\n")]
    for part in (corpus.training_part, "extra"):
        documents = corpus.documents(corpus.training_sample(most_documents, part))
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
