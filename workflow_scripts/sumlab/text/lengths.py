"""The `length` of many texts at once."""

from collections.abc import Sequence

import numpy as np

from sumlab.core.documents import Array
from sumlab.text.language import length

_IS_SPACE = bytes(chr(byte).isspace() for byte in range(256))


def lengths(texts: Sequence[str]) -> Array:
    """In ASCII, it counts the ends of words, and so spares making each word."""
    plain = [f"{text} " if text.isascii() else " " for text in texts]
    is_space = np.frombuffer("".join(plain).encode().translate(_IS_SPACE), bool)
    word_ends = np.flatnonzero(is_space[1:] > is_space[:-1])
    found = np.diff(word_ends.searchsorted(np.cumsum([0, *map(len, plain)])))
    for number, text in enumerate(texts):
        if not text.isascii():
            found[number] = length(text)
    return found
