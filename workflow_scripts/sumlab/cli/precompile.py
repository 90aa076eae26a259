"""Fills Python's and numba's caches, or parallel jobs would each compile the same code."""

import compileall
from pathlib import Path

import numpy as np

import sumlab
from sumlab.core.compiling import always_compile
from sumlab.methods.expected_rouge.forest import log_odds_of_many
from sumlab.methods.learning.trees import fit_trees
from sumlab.statistics.coefficients import coefficients
from sumlab.text.njust_similarities import nine_similarities
from sumlab.text.word_vectors import WordVectors

if __name__ == "__main__":
    # pip does not compile a checkout, and under PYTHONDONTWRITEBYTECODE no job would keep its work.
    compileall.compile_dir(Path(sumlab.__file__).parent, quiet=1)
    always_compile()
    sentences = ["Red fox runs.", "Blue owl flies."]
    sumlab.rouge("red fox", "red owl")
    sumlab.find_topline(sentences, "red owl", 3)
    sumlab.find_topline(sentences, "runs blue", 6, metric="rouge2")  # a bigram across sentences
    coefficients(np.arange(2.0), np.arange(2.0), np.ones((1, 2)), np.array([2]))
    sumlab.summarize([sumlab.Document("d", sentences)], "genetic", words=3)
    vectors = WordVectors({"words": ["red"], "vectors": np.ones((1, 1), np.float32)})
    nine_similarities([["red"]], [["red", "fox"]], vectors, vectors)
    rows = np.arange(4, dtype=np.float32).reshape(2, 2)
    log_odds_of_many(fit_trees(rows, np.arange(2), seed=1, rounds=1, smallest_leaf=1), rows)
