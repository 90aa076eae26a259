"""Whether the source entails each sentence of a summary. A model reads only its evidence."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import PrivateAttr

from sumlab.core.counts import Measure
from sumlab.core.documents import Document
from sumlab.core.errors import InputError
from sumlab.core.hub import device, load, local_files, model_label
from sumlab.core.progress import progress
from sumlab.metrics import MetricDeclaration
from sumlab.metrics.faithfulness.by_sentence import RULES, BySentence, Checked, passages, supported
from sumlab.metrics.faithfulness.evidence import WITH_A_WRONG_NUMBER
from sumlab.scoring import Scoring
from sumlab.text.chat_framing import claim_in

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
BATCH = 8
MOST_TOKENS = 512
Pair = tuple[str, str]  # a premise and a hypothesis


class Entailment(BySentence):
    measure = "entailment"

    model: str = MODEL  # one for natural language inference, on the Hugging Face hub or in a folder
    _loaded: Any = PrivateAttr(None)
    _chances: dict[Pair, float] = PrivateAttr(default_factory=dict)  # systems often say the same
    _contradictions: dict[Pair, float] = PrivateAttr(default_factory=dict)

    def declare(self) -> MetricDeclaration:
        return MetricDeclaration(
            measures=[Measure(self.measure, "Entailment")],
            needs_source=True,
            needs_references=False,
            languages=["en"] if self.model == MODEL else [],
            environment="neural",
            files=local_files(self.model),
            mem_mb=3000,
            minutes=240,
            gpu=True,
        )

    def check(self, pairs: Sequence[tuple[str, Document]], language: str) -> list[Checked]:
        """The mean of the model's probability and of `support`, which err in different ways. A
        wrong number lowers both, since the model is weak on numbers."""
        by_words, asked = supported(pairs, language), []
        for (text, source), each in zip(pairs, by_words, strict=True):
            texts, claim = passages(source), claim_in(text, language) or text
            asked.append((" ".join(texts[k] for k in sorted(each.evidence)), claim))
            # Without evidence, or with the very sentence, the answer is known.
            if not each.evidence or _bare(texts[each.evidence[0]]) in (_bare(text), _bare(claim)):
                self._chances[asked[-1]] = float(bool(each.evidence))
        checked = []
        for each, chance in zip(by_words, self.chances(asked), strict=True):
            by_model = chance * (WITH_A_WRONG_NUMBER if each.wrong_numbers else 1)
            checked.append(each._replace(score=(each.score + by_model) / 2))
        return checked

    def chances(self, pairs: Sequence[Pair]) -> list[float]:
        """That each premise entails its hypothesis."""
        new = sorted(set(pairs) - self._chances.keys(), key=lambda pair: (len("".join(pair)), pair))
        batches = [new[start : start + BATCH] for start in range(0, len(new), BATCH)]
        for batch in progress(batches, "entailment: batches"):
            self._chances.update(zip(batch, self._of_the_model(batch), strict=True))
        return [self._chances[pair] for pair in pairs]

    def contradictions(self, pairs: Sequence[Pair]) -> list[float]:
        """The chance that each premise contradicts its hypothesis, if the model has that label."""
        self.chances(pairs)
        return [self._contradictions.get(pair, 0) for pair in pairs]

    def signature(self, scoring: Scoring) -> str:
        return f"{RULES}|nli:{model_label(self.model)}"

    def load(self) -> tuple[Any, Any, dict[str, int]]:
        """The tokenizer, the model, and the numbers of its labels."""
        self._loaded = self._loaded or _load(self.model)
        return self._loaded

    def _of_the_model(self, pairs: list[Pair]) -> list[float]:
        import torch

        tokenizer, model, labels = self.load()
        most = min(MOST_TOKENS, tokenizer.model_max_length)
        tokens = tokenizer(
            pairs, padding=True, truncation=True, max_length=most, return_tensors="pt"
        )
        with torch.inference_mode():
            chances = model(**tokens.to(model.device)).logits.softmax(-1)
        if "contradiction" in labels:
            against = chances[:, labels["contradiction"]].tolist()
            self._contradictions.update(zip(pairs, against, strict=True))
        return chances[:, labels["entailment"]].tolist()


def _bare(sentence: str) -> str:
    """Without what tokenizers change. Signs stay: `p < .05` is not `p > .05`."""
    return re.sub(r"[\s\"'`“”‘’]", "", sentence.casefold()).rstrip(".")


def _load(name: str) -> tuple[Any, Any, dict[str, int]]:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    model = load(name, AutoModelForSequenceClassification.from_pretrained)
    labels = {label.lower(): number for number, label in model.config.id2label.items()}
    if "entailment" not in labels:
        raise InputError(f"the model '{name}' has no label `entailment`, but {', '.join(labels)}")
    tokenizer = load(name, AutoTokenizer.from_pretrained)
    return tokenizer, model.float().to(device()).eval(), labels
