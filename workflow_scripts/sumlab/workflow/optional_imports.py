"""Libraries load optional ones that a job never uses, which can outlast a small job's work.

Each function here has a library start as it does where those are not installed. That lasts for the
whole process, so it is only for a job that runs none of a user's code.
"""

from sumlab.core.imports import as_if_absent


def load_arrow_without_pandas() -> None:
    """Arrow looks for pandas once, with its first array, to see whether a list is a data frame."""
    import pyarrow

    with as_if_absent("pandas"):
        pyarrow.array([])


def load_nltk_without_scipy() -> None:
    """Of NLTK, scoring uses only the stemmer."""
    with as_if_absent("scipy", "sklearn"):
        import nltk  # noqa: F401


def load_numba_without_scipy() -> None:
    """Numba loads SciPy's linear algebra to see whether it is there. No kernel of ours uses it."""
    with as_if_absent("scipy"):
        import numba.np.arraymath  # noqa: F401
