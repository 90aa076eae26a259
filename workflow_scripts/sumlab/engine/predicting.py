"""Running a system over one shard of documents, with its stored models."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sumlab.core.documents import Document
from sumlab.core.folds import FINAL, model_folder
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.inputs import StoredInputs
from sumlab.engine.models import load_model
from sumlab.engine.predictions import Prediction
from sumlab.engine.runner import Runner, Spec


def predict_shard(
    spec: Spec,
    files: Mapping[str, Any],
    corpus: CorpusTables,
    ids: Sequence[str],
    models: Mapping[str, Any] | None,
) -> tuple[list[Prediction], set[str]]:
    """The predictions, and what the system was given.

    `models` has their folder and seeds, and says whether each document gets the model of the fold
    that left it out.
    """
    runner, stored = Runner(spec, corpus.listing), StoredInputs(files, corpus, ids)
    folds = corpus.folds(ids) if models and models["by_fold"] else {}
    by_fold: dict[int, list[Document]] = {}
    for document in corpus.documents(ids):
        by_fold.setdefault(folds.get(document.id, FINAL), []).append(document)
    predictions: list[Prediction] = []
    for fold, documents in sorted(by_fold.items()):
        for folder, seeds in _seeds_by_model(spec["seeds"], fold, models).items():
            runner.use(load_model(folder) if folder else {}, stored.for_seed(seeds[0]), seeds[0])
            for seed in seeds:
                output = runner.predict(documents, stored.for_seed(seed), seed)
                predictions += [(d, seed, output.values[d.id]) for d in documents]
    return predictions, runner.given


def _seeds_by_model(
    seeds: Sequence[int], fold: int, models: Mapping[str, Any] | None
) -> dict[Path | None, list[int]]:
    if not models:
        return {None: list(seeds)}
    # A classifier that is not random has one model, whichever seed made the spans that it labels.
    if len(models["seeds"]) == 1:
        return {model_folder(models["folder"], models["seeds"][0], fold): list(seeds)}
    return {model_folder(models["folder"], seed, fold): [seed] for seed in seeds}
