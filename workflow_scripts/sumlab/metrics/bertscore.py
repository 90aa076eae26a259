"""BERTScore (Zhang et al. 2020), without idf weights or rescaling, as `bert-score` gives it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import PositiveInt, PrivateAttr

from sumlab.core.counts import CUT, PRF, Measure
from sumlab.core.errors import InputError
from sumlab.core.hub import device, load, local_files, model_label
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration
from sumlab.scoring import Scoring

# The layers that the authors chose on WMT16.
LAYERS = {
    "roberta-large": 17, "roberta-base": 10, "distilbert-base-uncased": 5,
    "bert-base-uncased": 9, "bert-base-multilingual-cased": 9, "xlm-roberta-base": 9,
    "bert-base-chinese": 8, "bert-base-turkish-cased": 10,
}  # fmt: skip
# bert-score's choice for each language.
MODELS = {
    "en": "FacebookAI/roberta-large",
    "zh": "google-bert/bert-base-chinese",
    "tr": "dbmdz/bert-base-turkish-cased",
}
MULTILINGUAL = "google-bert/bert-base-multilingual-cased"
BATCH = 16


class BertScore(Metric):
    model: str = ""  # a name on the Hugging Face hub, or a folder; by default the language's
    layer: PositiveInt | None = None
    _encoder: Any = PrivateAttr(None)
    # A job scores every system of a shard, and embeds each reference and each summary once.
    _references: dict[str, Any] = PrivateAttr(default_factory=dict)
    _scores: dict[tuple[str, ...], Counted] = PrivateAttr(default_factory=dict)

    def model_and_layer(self, scoring: Scoring) -> tuple[str, int]:
        model = self.model or MODELS.get(scoring.language, MULTILINGUAL)
        layer = self.layer or LAYERS.get(Path(model.partition("@")[0]).name)
        if not layer:
            raise InputError(f"bertscore: set `layer` for the model '{model}'")
        return model, layer

    def model_post_init(self, _: Any) -> None:
        self.signature(Scoring())  # a missing layer is refused before any job

    def declare(self) -> MetricDeclaration:
        return MetricDeclaration(
            measures=[Measure("bertscore_f1", "BERTScore")],
            environment="neural",
            files=local_files(self.model) if self.model else [],
            mem_mb=5000,
            minutes=120,
            gpu=True,
        )

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        self._encoder = self._encoder or _load(*self.model_and_layer(scoring))
        keys = [(summary, *references) for summary, references in map(Case.on_one_line, cases)]
        new = set(keys) - self._scores.keys()
        self._references.update(
            self._embed({text for key in new for text in key[1:]} - self._references.keys())
        )
        summaries = self._references | self._embed(
            {key[0] for key in new} - self._references.keys()
        )
        too_long = self._too_long({text for key in new for text in key})
        for key in new:
            scores = [_match(summaries[key[0]], self._references[text]) for text in key[1:]]
            best = map(max, zip(*scores, strict=True))
            figures = {f"bertscore_{name}": v for name, v in zip(PRF, best, strict=True)}
            self._scores[key] = figures | {f"bertscore{CUT}": float(not too_long.isdisjoint(key))}
        return [self._scores[key] for key in keys]

    def signature(self, scoring: Scoring) -> str:
        model, layer = self.model_and_layer(scoring)
        return f"bertscore:{model_label(model)}|layer:{layer}|idf:no|refs:best"

    def _too_long(self, texts: set[str]) -> set[str]:
        """The texts of which the model reads only the start, as in bert-score."""
        tokenizer = self._encoder[0]
        return {
            text
            for text in texts
            if len(tokenizer(text, verbose=False)["input_ids"]) > tokenizer.model_max_length
        }

    def _embed(self, texts: set[str]) -> dict[str, Any]:
        """A unit vector for each token, the first and last special ones included."""
        import torch

        if not texts:
            return {}
        tokenizer, encoder, layer = self._encoder
        embedded, ordered = {}, sorted(texts, key=lambda text: (len(text), text))
        for batch in (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)):
            tokens = tokenizer(batch, padding=True, truncation=True, return_tensors="pt")
            with torch.inference_mode():
                layers = encoder(**tokens.to(encoder.device), output_hidden_states=True)
            states = torch.nn.functional.normalize(layers.hidden_states[layer], dim=-1)
            for text, rows, mask in zip(batch, states, tokens["attention_mask"], strict=True):
                embedded[text] = rows[mask.bool()].cpu()
        return embedded


def _load(model: str, layer: int) -> tuple[Any, Any, int]:
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    config = load(model, AutoConfig.from_pretrained)
    if layer > config.num_hidden_layers:
        raise InputError(f"bertscore: '{model}' has no layer {layer}")
    config.num_hidden_layers = layer  # the later ones would run for nothing
    encoder = load(model, AutoModel.from_pretrained, config=config).eval()
    spaced = {"add_prefix_space": True} if encoder.config.model_type == "roberta" else {}
    tokenizer = load(model, AutoTokenizer.from_pretrained, **spaced)
    return tokenizer, encoder.to(device()), layer


def _match(summary: Any, reference: Any) -> tuple[float, float, float]:
    """Each token takes its nearest one. The special tokens can be taken, but take none."""
    if len(summary) <= 2 or len(reference) <= 2:
        return 0, 0, 0
    cosines = summary @ reference.T
    precision = cosines[1:-1].max(dim=1).values.mean().item()
    recall = cosines[:, 1:-1].max(dim=0).values.mean().item()
    return precision, recall, 2 * precision * recall / (precision + recall)
