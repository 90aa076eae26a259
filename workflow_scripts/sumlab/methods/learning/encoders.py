"""Pretrained sentence encoders, loaded once a process."""

from functools import cache
from typing import Any

from sumlab.core.hub import device, load

MOST_TOKENS = 160


@cache
def bi_encoder(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    encoder = load(name, SentenceTransformer, device=device())
    encoder.max_seq_length = MOST_TOKENS
    return encoder


@cache
def cross_encoder(name: str) -> Any:
    from sentence_transformers import CrossEncoder

    return load(name, CrossEncoder, max_length=MOST_TOKENS, device=device())
