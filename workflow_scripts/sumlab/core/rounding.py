"""Arithmetic that gives the same result on every processor.

Elementwise +, -, *, / and sqrt, NumPy's sums and SciPy's sparse products do so already. Matrix
products, and functions such as log, depend on the BLAS kernel and on the vector instructions. So
they are computed with digits to spare, which are then rounded away.
"""

from collections.abc import Callable

import numpy as np

from sumlab.core.documents import Array

# Smaller values are taken for the noise of a difference that should be 0.
_STEP = 2.0**-34
_BITS_OF_A_FUNCTION = 40


def settled(values: Array) -> Array:
    """From 64-bit floats whose last digits are noise to 32-bit floats that have none."""
    return (np.rint(np.asarray(values, float) / _STEP) * _STEP).astype(np.float32)


def product(first: Array, second: Array) -> Array:
    """`first @ second`, settled."""
    return settled(np.asarray(first, float) @ np.asarray(second, float))


def dot(first: Array, second: Array) -> float:
    """To the last bit, for an iteration that would magnify any noise."""
    return float((first * second).sum())


def exactly(function: Callable[..., Array]) -> Callable[..., Array]:
    """NumPy's `function`, such as log, where 32 bits are too few. It is several times slower."""

    def in_extended_precision(*arguments: Array) -> Array:
        fraction, exponent = np.frexp(function(*(np.asarray(a, np.longdouble) for a in arguments)))
        rounded = np.rint(np.ldexp(fraction, _BITS_OF_A_FUNCTION)).astype(float)
        return np.ldexp(rounded, exponent - _BITS_OF_A_FUNCTION)

    return in_extended_precision


exp, log, power = exactly(np.exp), exactly(np.log), exactly(np.power)
