"""pyarrow imports pandas to see whether a list is a Series, which doubles a small job's time.

It asks only once, so a job lets it ask while pandas is out of reach. Nothing else is affected:
pandas can still be imported afterwards.
"""

import sys
from contextlib import suppress
from typing import Any

_is_spared = False


class _WithoutPandas:
    def find_spec(self, name: str, *_: Any, **__: Any) -> None:
        if name == "pandas":
            raise ImportError(name)


def spare_pyarrow_pandas() -> None:
    global _is_spared
    if "pyarrow" in sys.modules and "pandas" not in sys.modules:
        _is_spared, finder = True, _WithoutPandas()
        sys.meta_path.insert(0, finder)
        try:
            sys.modules["pyarrow"].array([])
        finally:
            sys.meta_path.remove(finder)


def allow_pyarrow_pandas() -> None:
    """A user's code may hand pyarrow a data frame. Asking for one makes pyarrow look again."""
    if _is_spared:
        with suppress(ImportError):
            sys.modules["pyarrow"].table({}).to_pandas()
