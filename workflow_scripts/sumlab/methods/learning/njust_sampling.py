"""NJUST's negative sampling."""

from collections.abc import Sequence

import numpy as np

from sumlab.core.documents import Array


def sample_negatives(similarities: Array, cited: Sequence[int], count: int) -> list[int]:
    """Equal shares of the most, middle and least similar other sentences."""
    others = [k for k in np.argsort(-similarities, kind="stable").tolist() if k not in cited]
    if len(others) <= count:
        return others
    most, middle, least = (count + 2) // 3, (count + 1) // 3, count // 3
    between = others[most : len(others) - least]
    start = (len(between) - middle) // 2
    return others[:most] + between[start : start + middle] + others[len(others) - least :]
