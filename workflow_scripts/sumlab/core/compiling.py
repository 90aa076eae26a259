"""numba's `njit`, which compiles a function on first use and keeps the result beside its file."""

from numba import njit

from sumlab.core.startup import without_optional_libraries

# numba loads this before it runs anything, and looks for a BLAS that none of our functions needs.
with without_optional_libraries("scipy.linalg"):
    import numba.np.arraymath  # noqa: F401

__all__ = ["njit"]
