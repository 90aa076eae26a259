"""What LightGBM's small trees predict, bit for bit, ten times as fast for a thousand rows.

This is QuickScorer (Lucchese et al. 2015), with one split tested on all rows at once. Each row has
a bit for each leaf. A split that sends it right clears the leaves on the left, and the row ends in
the first leaf that remains.
"""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from sumlab.core.compiling import call, kernel
from sumlab.core.documents import Array

MOST_LEAVES = 16
_ALL_LEAVES = 2**MOST_LEAVES - 1
_FIRST_LEAF = np.array([(bits & -bits).bit_length() - 1 for bits in range(2**MOST_LEAVES)], np.int8)


class Forest(NamedTuple):
    """Each is by tree, and then by split or leaf. A split that a tree lacks clears no leaf."""

    columns: Array
    thresholds: Array
    cleared: Array
    values: Array


def log_odds_of_many(trees: Any, rows: Array) -> Array:
    """As `trees.log_odds`, for rows of 32-bit floats."""
    by_lightgbm = partial(trees.predict, rows, raw_score=True, num_threads=1)
    if np.isnan(rows).any():
        return by_lightgbm()
    arguments = _forest_of(trees), np.ascontiguousarray(rows.T), _FIRST_LEAF
    return call(_sum_of_leaves, *arguments, seconds=3e-5 * len(rows), plain=by_lightgbm)


@lru_cache(8)
def _forest_of(booster: Any) -> Forest:
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    shape = len(trees), MOST_LEAVES
    columns, cleared = np.zeros(shape, np.int64), np.zeros(shape, np.uint32)
    thresholds, values = np.zeros(shape), np.zeros(shape)

    def add(tree: int, node: dict[str, Any], first: int) -> int:
        """Number a node's leaves from `first`. Returns the number after its last."""
        if "leaf_value" in node:
            values[tree, first] = node["leaf_value"]
            return first + 1
        middle, split = add(tree, node["left_child"], first), (tree, node["split_index"])
        columns[split], thresholds[split] = node["split_feature"], node["threshold"]
        cleared[split] = 2**middle - 2**first
        return add(tree, node["right_child"], middle)

    for tree, root in enumerate(trees):
        add(tree, root, 0)
    # A 32-bit float exceeds a threshold just where it exceeds the threshold rounded down.
    with np.errstate(over="ignore"):
        nearest = thresholds.astype(np.float32)
    rounded_down = np.where(nearest > thresholds, np.nextafter(nearest, -np.inf), nearest)
    return Forest(columns, rounded_down, cleared, values)


@kernel
def _sum_of_leaves(forest: Forest, by_column: Array, first_leaf: Array) -> Array:
    columns, thresholds, cleared, values = forest
    count = by_column.shape[1]
    sums, leaves = np.zeros(count), np.empty(count, np.uint32)
    for tree in range(len(values)):
        leaves[:] = _ALL_LEAVES
        for split in range(MOST_LEAVES - 1):
            column, threshold = by_column[columns[tree, split]], thresholds[tree, split]
            remaining = ~cleared[tree, split]
            for row in range(count):
                if column[row] > threshold:
                    leaves[row] &= remaining
        for row in range(count):
            sums[row] += values[tree, np.uint8(first_leaf[leaves[row]])]
    return sums
