"""A processor instruction that numba has no name for. It is also a plain function."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic, overload


def leading_zeros(bits: np.uint64) -> np.uint64:
    return np.uint64(64 - int(bits).bit_length())


@intrinsic
def _instruction(typing_context: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(types.boolean, False))

    return types.uint64(types.uint64), build


@overload(leading_zeros, strict=False)
def _compiled(bits: Any) -> Any:
    return lambda bits: _instruction(bits)
