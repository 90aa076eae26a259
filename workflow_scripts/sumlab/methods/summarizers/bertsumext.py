"""An encoder fine-tuned on topline labels, after BERTSumExt (Liu and Lapata 2019)."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from pydantic import Field, PositiveFloat, PositiveInt

from sumlab.core.documents import Array, Document, Example
from sumlab.core.hub import local_files, model_label
from sumlab.methods.base import TOPLINES, Context, Declaration, Model
from sumlab.methods.summarizers import Summarizer


class BertSumExt(Summarizer):
    compares_roughly = True

    model: str = "sentence-transformers/all-MiniLM-L6-v2"  # on the Hugging Face hub, or a folder
    epochs: PositiveInt = 2
    learning_rate: PositiveFloat = 1e-4
    batch: PositiveInt = 8  # windows a step
    tokens: int = Field(512, ge=16)  # in a window
    windows: PositiveInt = 1  # read of each document; as in the paper, later sentences are left out

    # The paper's selection.
    def __init__(self, **params: Any) -> None:
        super().__init__(**{"block_trigrams": True, **params})

    def declare(self) -> Declaration:
        return Declaration(
            environment="neural",
            training_needs=[TOPLINES],
            requires=["references"],
            files=local_files(self.model),
            label=f"encoder:{model_label(self.model)}",
            random=True,
            gpu=True,
            mem_mb=2500,
            minutes=30,
            fit_apart=True,
            fit_threads=4,
            fit_mem_mb=6000,
            fit_minutes=240,
        )

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        import torch

        from sumlab.methods.learning.finetuning import fine_tune

        seed = context.stream()
        torch.manual_seed(seed)
        tagger, labelled = self._tagger(), []
        for example in examples:
            if credit := context.topline_credit(example.document):
                windows = tagger.windows(example.document.sentences)[: self.windows]
                labelled += [(w, [credit[k] for k in w.sentences]) for w in windows]

        def loss_of(batch: list[tuple[Any, list[float]]]) -> Any:
            margins = tagger([window for window, _ in batch])
            targets = margins.new_tensor([label for _, labels in batch for label in labels])
            return torch.nn.functional.binary_cross_entropy_with_logits(margins, targets)

        tagger.start_from(fmean(label for _, labels in labelled for label in labels))
        batches = self._batches(labelled, context)
        fine_tune(tagger, batches, loss_of, self.learning_rate, seed, context.checkpoint)
        return {"weights": tagger.cpu().state_dict()}

    def open_model(self, context: Context) -> Model:
        tagger = self._tagger()
        tagger.load_state_dict(context.model["weights"])
        return {"tagger": tagger.eval()}

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np
        import torch

        tagger, scores = context.model["tagger"], np.full(len(document.sentences), -np.inf)
        with torch.inference_mode():
            for window in tagger.windows(document.sentences)[: self.windows]:
                scores[window.sentences] = tagger([window]).cpu().numpy()
        return scores

    def _tagger(self) -> Any:
        from sumlab.core.hub import device
        from sumlab.methods.learning.sentence_tagger import SentenceTagger

        return SentenceTagger(self.model, self.tokens).to(device())

    def _batches(self, labelled: list[Any], context: Context) -> list[list[Any]]:
        batches = []
        for epoch in range(self.epochs):
            shuffled = [labelled[k] for k in context.rng(epoch).permutation(len(labelled))]
            batches += [shuffled[k : k + self.batch] for k in range(0, len(shuffled), self.batch)]
        return batches
