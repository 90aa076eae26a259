"""Libraries load optional ones that a job never uses, which can outlast a small job's work.

Each function here has a library start as it does where those are not installed. That lasts for the
whole process, so it is only for a job that runs none of a user's code.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import MetaPathFinder


def load_arrow_without_pandas() -> None:
    """Arrow looks for pandas once, with its first array, to see whether a list is a data frame."""
    import pyarrow

    with _as_if_absent("pandas"):
        pyarrow.array([])


def load_nltk_without_scipy() -> None:
    """Of NLTK, scoring uses only the stemmer."""
    with _as_if_absent("scipy", "sklearn"):
        import nltk  # noqa: F401


def load_numba_without_scipy() -> None:
    """Numba loads SciPy's linear algebra to see whether it is there. No kernel of ours uses it."""
    with _as_if_absent("scipy"):
        import numba.np.arraymath  # noqa: F401


@contextmanager
def _as_if_absent(*packages: str) -> Iterator[None]:
    class Refusing(MetaPathFinder):
        def find_spec(self, name: str, *_: object, **__: object) -> None:
            if name.partition(".")[0] in packages:
                raise ModuleNotFoundError(name, name=name)

    sys.meta_path.insert(0, finder := Refusing())
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
