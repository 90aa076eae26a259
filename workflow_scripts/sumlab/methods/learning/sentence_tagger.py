"""An encoder that reads a document in one pass, and scores each of its sentences."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from sumlab.core.errors import InputError
from sumlab.core.hub import load


class Window(NamedTuple):
    """As many whole sentences as the encoder can read at once."""

    tokens: list[int]
    markers: list[int]  # where each sentence starts
    sentences: range  # their positions in the document


class SentenceTagger(nn.Module):
    def __init__(self, model: str, most_tokens: int) -> None:
        super().__init__()
        self.tokenizer, self.encoder = (
            load(model, AutoTokenizer.from_pretrained),
            load(model, AutoModel.from_pretrained),
        )
        if self.tokenizer.cls_token_id is None or self.tokenizer.sep_token_id is None:
            raise InputError(f"the model '{model}' has no marker tokens; name a BERT-like encoder")
        self.most_tokens = min(most_tokens, self.tokenizer.model_max_length)
        self.head = nn.Linear(self.encoder.config.hidden_size, 1)

    def windows(self, sentences: Sequence[str]) -> list[Window]:
        """A sentence that is longer than a window is cut."""
        encoded = self.tokenizer(list(sentences), truncation=True, max_length=self.most_tokens)
        windows, tokens, markers = [], list[int](), list[int]()
        for position, ids in enumerate(encoded["input_ids"]):
            if len(tokens) + len(ids) > self.most_tokens:
                windows.append(Window(tokens, markers, range(position - len(markers), position)))
                tokens, markers = [], []
            markers.append(len(tokens))
            tokens += ids
        last = range(len(sentences) - len(markers), len(sentences))
        return [*windows, Window(tokens, markers, last)]

    def forward(self, windows: Sequence[Window]) -> Any:
        """The log odds of each sentence of the windows, in order."""
        padded = self.tokenizer.pad(
            {"input_ids": [window.tokens for window in windows]}, return_tensors="pt", verbose=False
        )
        states = self.encoder(**padded.to(self.head.weight.device)).last_hidden_state
        # The paper scores the markers alone, but a small encoder gives them all the same state.
        sentences = [
            states[row, start:end].mean(dim=0)
            for row, window in enumerate(windows)
            for start, end in pairwise([*window.markers, len(window.tokens)])
        ]
        return self.head(torch.stack(sentences)).squeeze(-1)

    def start_from(self, share_chosen: float) -> None:
        """Or the first steps would bend the whole encoder just to learn how rare a choice is."""
        with torch.no_grad():
            self.head.bias.fill_(torch.tensor(share_chosen).logit(eps=1e-3))
