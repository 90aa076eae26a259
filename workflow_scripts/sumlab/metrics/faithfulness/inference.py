"""A model that reads a premise and says whether it implies a claim."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from sumlab.core.errors import InputError, listed
from sumlab.core.hub import device, load, local_files, model_label
from sumlab.core.progress import progress

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
BATCH = 8
MOST_TOKENS = 512
_FOR = {"entailment", "entailed", "supported", "supports", "consistent", "faithful", "factual"}
_AGAINST = {"contradiction", "refutes"}
# MiniCheck's checkers only number their labels, and the second one means supported.
_NUMBERED = (["0", "1"], ["label_0", "label_1"])

Pair = tuple[str, str]  # a premise and a claim
Precision = Literal["auto", "float32"]


class Answer(NamedTuple):
    entailment: float  # probabilities
    contradiction: float  # 0 for a model without that label
    margin: float  # the log odds of entailment against contradiction, or else against the rest


class _Network(NamedTuple):
    tokenizer: Any
    model: Any
    labels: list[str]


class Inference:
    def __init__(self, name: str = MODEL, precision: Precision = "auto") -> None:
        self.name, self.precision = name, precision
        self._known: dict[Pair, Answer] = {}  # systems often say the same

    @property
    def signature(self) -> str:
        return f"nli:{model_label(self.name)}|precision:{self.precision}"

    def answers(self, pairs: Sequence[Pair]) -> list[Answer]:
        # Pairs of about one length share a batch, so that little of it is padding.
        new = sorted(set(pairs) - self._known.keys(), key=lambda pair: (len("".join(pair)), pair))
        batches = [new[start : start + BATCH] for start in range(0, len(new), BATCH)]
        for batch in progress(batches, "entailment: batches"):
            self._known.update(zip(batch, self._ask(batch), strict=True))
        return [self._known[pair] for pair in pairs]

    @cached_property
    def network(self) -> _Network:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        classifier = AutoModelForSequenceClassification.from_pretrained
        model, loading = load(self.name, classifier, output_loading_info=True)
        if loading["missing_keys"]:
            raise InputError(
                f"the model '{self.name}' was not trained as a classifier. Of MiniCheck's, use "
                "the one on RoBERTa or on DeBERTa"
            )
        labels = [label.lower() for _, label in sorted(model.config.id2label.items())]
        if labels not in _NUMBERED and len(_FOR.intersection(labels)) != 1:
            raise InputError(
                f"the model '{self.name}' has no label `entailment` or `supported`, but "
                f"{listed(labels)}"
            )
        tokenizer = load(self.name, AutoTokenizer.from_pretrained)
        return _Network(tokenizer, model.to(device(), self._number_type()).eval(), labels)

    def _ask(self, pairs: list[Pair]) -> list[Answer]:
        import torch

        tokenizer, model, labels = self.network
        most = min(MOST_TOKENS, tokenizer.model_max_length)
        texts: list[Any] = pairs
        if labels in _NUMBERED:  # MiniCheck's read one text
            texts = [_joined(tokenizer, *pair, most) for pair in pairs]
        tokens = tokenizer(
            texts, padding=True, truncation=True, max_length=most, return_tensors="pt"
        )
        with torch.inference_mode():
            logits = model(**tokens.to(model.device)).logits.float().cpu()
        chances = logits.softmax(-1)
        is_for = torch.tensor([label in _FOR for label in labels])
        is_for = torch.tensor([False, True]) if labels in _NUMBERED else is_for
        is_against = torch.tensor([label in _AGAINST for label in labels])
        rivals = logits[:, is_against if is_against.any() else ~is_for].logsumexp(-1)
        columns = chances[:, is_for].sum(-1), chances[:, is_against].sum(-1)
        margins = logits[:, is_for].sum(-1) - rivals
        return [Answer(*row) for row in torch.stack([*columns, margins], -1).tolist()]

    def _number_type(self) -> Any:
        """bfloat16 is about three times as fast where the hardware has it, and slow elsewhere."""
        import torch

        if device() == "cuda":
            has_it = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            has_it = any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
        return torch.bfloat16 if has_it and self.precision == "auto" else torch.float32


def job_needs(model: str) -> dict[str, Any]:
    """The fields that a metric's declaration takes from its model."""
    return {
        "languages": ["en"] if model == MODEL else [],
        "environment": "neural",
        "files": local_files(model),
        "mem_mb": 3000,
        "minutes": 240,
        "gpu": True,
    }


def _joined(tokenizer: Any, premise: str, claim: str, most_tokens: int) -> str:
    """A premise that is too long loses its end, since the claim must be read whole."""
    room = max(most_tokens - len(tokenizer.tokenize(claim)) - 4, most_tokens // 2)
    if len(pieces := tokenizer.tokenize(premise)) > room:
        premise = tokenizer.convert_tokens_to_string(pieces[:room])
    return premise + (tokenizer.eos_token or tokenizer.sep_token) + claim
