"""Compiling with numba: only where it pays, and never without a word.

A kernel is called from Python, and its machine code is kept on disk. A helper is called only by
kernels. It needs no glue to Python, which is slow to compile.
"""

import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from types import FunctionType
from typing import Any

import numpy as np
from numba import njit
from numba.core import event
from numba.extending import register_jitable

from sumlab.core.progress import tell

kernel = njit(cache=True, no_cfunc_wrapper=True)
helper = register_jitable
inlined_helper = njit(inline="always")

# Compiling takes several seconds, so a process may first spend this long on doing without.
SECONDS_WITHOUT = 2.0
MESSAGE = "Compiling sumlab's fast code, which can take some seconds. It is kept for later runs."
# The kernel that this thread would rather run as Python than compile.
_optional: ContextVar[Any] = ContextVar("optional", default=None)


class _WouldCompile(Exception):
    pass


class _Watcher(event.Listener):
    """numba calls it only where neither memory nor disk has the code."""

    def __init__(self) -> None:
        self.has_told, self.seconds_left = False, SECONDS_WITHOUT

    def on_start(self, event: Any) -> None:
        compiling = event.data["dispatcher"]
        if compiling is _optional.get():
            raise _WouldCompile
        if not self.has_told and str(compiling.py_func.__module__).startswith("sumlab."):
            self.has_told = True
            tell(MESSAGE)

    def on_end(self, event: Any) -> None:
        pass


_watcher = _Watcher()
event.register("numba:compile", _watcher)


def call(
    compiled: Any, *arguments: Any, seconds: float, plain: Callable[[], Any] | None = None
) -> Any:
    """A kernel's result. To spare compiling, it may run as Python, in about so many `seconds`.

    `plain` is a better way to the same result, if there is one.
    """
    if not can_wait(compiled, seconds):
        return compiled(*arguments)
    token = _optional.set(compiled)
    try:
        return compiled(*arguments)
    except _WouldCompile:
        start = time.process_time()
        with np.errstate(all="ignore"):  # whole numbers wrap around, as in the compiled code
            result = plain() if plain else as_python(compiled)(*arguments)
        _watcher.seconds_left -= time.process_time() - start
        return result
    finally:
        _optional.reset(token)


def can_wait(compiled: Any, seconds: float) -> bool:
    """Whether a kernel is not loaded, and so much work does not justify compiling it."""
    return not getattr(compiled, "overloads", True) and seconds <= _watcher.seconds_left


def always_compile() -> None:
    _watcher.seconds_left = -1


@cache
def as_python(compiled: Any) -> Callable[..., Any]:
    """The kernel's own source, which calls the rest of its module as Python too."""
    names = dict(compiled.py_func.__globals__)
    for name, value in names.items():
        function = getattr(value, "py_func", value)
        if isinstance(function, FunctionType) and function.__module__ == names["__name__"]:
            names[name] = FunctionType(function.__code__, names)
    return names[compiled.__name__]
