"""Fills Python's and numba's caches, or parallel jobs would each compile the same code."""

import compileall
from pathlib import Path

import numpy as np

import sumlab
from sumlab.statistics.coefficients import coefficients

if __name__ == "__main__":
    # pip does not compile a checkout, and under PYTHONDONTWRITEBYTECODE no job would keep its work.
    compileall.compile_dir(Path(sumlab.__file__).parent, quiet=1)
    sentences = ["Red fox runs.", "Blue owl flies."]
    sumlab.rouge("red fox", "red owl")
    sumlab.find_topline(sentences, "red owl", 3)
    coefficients(np.arange(2.0), np.arange(2.0), np.ones((1, 2)), np.array([2]))
    sumlab.summarize([sumlab.Document("d", sentences)], "genetic", words=3)
