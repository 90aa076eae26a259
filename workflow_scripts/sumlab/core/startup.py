"""A small job spends most of its time loading libraries, and those load others that it never uses.

pyarrow, LightGBM, XGBoost and NLTK each look once for pandas, scikit-learn or SciPy's statistics,
which takes up to two seconds. A job lets them look while those are out of reach. Nothing is hidden
outside a job, or once a user's code is loaded, since that may need what the libraries do with them.
"""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

_OPTIONAL = ("pandas", "sklearn", "scipy.stats")
# Python looks for cycles after every 700 new objects, and a library makes a million as it loads.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_is_lean = False


class _Hider:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def find_spec(self, name: str, *_: Any, **__: Any) -> None:
        if name in self.names:
            raise ImportError(name)


def start_lean() -> None:
    """For a process that is one job."""
    global _is_lean
    _is_lean = True
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if "pyarrow" in sys.modules:
        with without_optional_libraries():
            sys.modules["pyarrow"].array([])


def stop_being_lean() -> None:
    """Before a user's code runs. Asking pyarrow for a data frame makes it look for pandas again."""
    global _is_lean
    if _is_lean and "pyarrow" in sys.modules:
        with suppress(ImportError):
            sys.modules["pyarrow"].table({}).to_pandas()
    _is_lean = False


def finish_lean() -> None:
    """Spares Python its tidying up at exit. A user's code needs that, to flush its open files."""
    if _is_lean:
        gc.freeze()


@contextmanager
def without_optional_libraries(*more: str) -> Iterator[None]:
    """Around an import. The hidden libraries can still be imported afterwards."""
    hider = _Hider([*_OPTIONAL, *more])
    if _is_lean:
        sys.meta_path.insert(0, hider)
    try:
        yield
    finally:
        with suppress(ValueError):
            sys.meta_path.remove(hider)
