"""Word vectors from a BERT-like encoder: each word's last layer, averaged over its contexts."""

from collections import Counter

from pydantic import PositiveInt

from sumlab.core.documents import Array
from sumlab.core.hub import load, local_files, model_label
from sumlab.methods.base import Context, Declaration
from sumlab.methods.vectors import Embedder
from sumlab.text.language import words

BATCH = 32
WINDOW = 24


class Bert(Embedder):
    model: str = "google-bert/bert-base-uncased"  # a name on the Hugging Face hub, or a folder
    contexts: PositiveInt = 1  # passages are encoded until each word has been seen this often

    def declare(self) -> Declaration:
        files = local_files(self.model)
        label = f"bert:{model_label(self.model)}"
        return Declaration(
            environment="neural", files=files, label=label, mem_mb=3000, minutes=90, gpu=True
        )

    def embed(
        self, training: list[list[str]], corpus: list[str], context: Context
    ) -> tuple[list[str], Array]:
        import numpy as np
        import torch
        from transformers import AutoModel, AutoTokenizer

        from sumlab.core.hub import device
        from sumlab.core.progress import progress

        passages = self._passages(corpus)
        rows = {word: row for row, word in enumerate(sorted({w for p in passages for w in p}))}
        tokenizer = load(self.model, AutoTokenizer.from_pretrained, add_prefix_space=True)
        encoder = load(self.model, AutoModel.from_pretrained).to(device()).eval()
        sums, pieces = np.zeros((len(rows), encoder.config.hidden_size)), np.zeros(len(rows))
        for start in progress(range(0, len(passages), BATCH), "BERT: batches"):
            batch = passages[start : start + BATCH]
            encoded = tokenizer(
                batch, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt"
            )
            with torch.inference_mode():
                states = encoder(**encoded.to(device())).last_hidden_state.cpu().numpy()
            for number, passage in enumerate(batch):
                for piece, word in enumerate(encoded.word_ids(number)):
                    if word is not None:
                        sums[rows[passage[word]]] += states[number, piece]
                        pieces[rows[passage[word]]] += 1
        return list(rows), sums / np.maximum(pieces, 1)[:, None]

    def _passages(self, corpus: list[str]) -> list[list[str]]:
        seen: Counter[str] = Counter()
        passages = []
        for tokens in map(words, corpus):
            for start in range(0, len(tokens), WINDOW):
                passage = tokens[start : start + WINDOW]
                if any(seen[word] < self.contexts for word in passage):
                    seen.update(passage)
                    passages.append(passage)
        return sorted(passages, key=lambda passage: sum(map(len, passage)))
