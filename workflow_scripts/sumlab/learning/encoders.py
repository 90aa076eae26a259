"""Pretrained sentence encoders, loaded once a process. They run on a GPU where there is one."""

from functools import cache
from typing import Any

MOST_TOKENS = 160


@cache
def bi_encoder(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(name)
    encoder.max_seq_length = MOST_TOKENS
    return encoder


@cache
def cross_encoder(name: str) -> Any:
    from sentence_transformers import CrossEncoder

    return CrossEncoder(name, max_length=MOST_TOKENS)
