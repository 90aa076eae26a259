"""Running a system over one shard of documents, with its stored models."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sumlab.core.documents import Document
from sumlab.core.errors import CannotWork
from sumlab.core.folds import FINAL
from sumlab.core.notices import summed
from sumlab.methods.base import SKIPPED
from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.runner import Runner
from sumlab.methods.running.stored import StoredModels
from sumlab.methods.running.system import System
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.left_out import check_not_left_out
from sumlab.tables.models import load_model
from sumlab.tables.predictions import Prediction, write_outputs


def predict_shard(
    system: System,
    models: StoredModels | None,
    corpus: CorpusTables,
    part: str,
    documents: Sequence[Document],
    inputs: StoredInputs,
    folder: str,
) -> None:
    """The table's remarks say what the system was given, or why it is left out."""
    runner, remarks = Runner(system, corpus.listing), dict[str, object]()
    try:
        predictions = list(_predictions(runner, models, corpus, documents, inputs))
        # A document's own query is part of the task.
        is_task = corpus.has_own_queries and not corpus.has_citances
        remarks["given"] = sorted(runner.given - ({"queries"} if is_task else set()))
        remarks["notices"] = summed(runner.notices)
    except CannotWork as reason:
        predictions, remarks["left_out"] = [], str(reason)
    write_outputs(Path(folder, f"{system.name}.parquet"), system.id, part, predictions, **remarks)


def without_train(corpus: CorpusTables, ids: Sequence[str]) -> list[str]:
    return [name for name in ids if corpus.split(name) != "train"]


def _predictions(
    runner: Runner,
    models: StoredModels | None,
    corpus: CorpusTables,
    documents: Sequence[Document],
    inputs: StoredInputs,
) -> Iterator[Prediction]:
    """A training document gets the model of the fold that left it out."""
    system, by_fold = runner.system, dict[int, list[Document]]()
    check_not_left_out([models.folder] if models else [])
    folds = corpus.folds([d.id for d in documents]) if models and models.are_by_fold else {}
    for document in documents:
        by_fold.setdefault(folds.get(document.id, FINAL), []).append(document)
    for fold, held_out in sorted(by_fold.items()):
        for number, seed in enumerate(system.seeds):
            # A classifier that is not random has one model, whichever seed made its spans.
            if number == 0 or (models and len(models.seeds) > 1):
                model = load_model(models.path(seed, fold)) if models else {}
                runner.use(model, inputs.for_seed(seed), seed)
            output = runner.predict(held_out, inputs.for_seed(seed), seed)
            found = ((document, seed, output.values[document.id]) for document in held_out)
            yield from (prediction for prediction in found if prediction[2] is not SKIPPED)
