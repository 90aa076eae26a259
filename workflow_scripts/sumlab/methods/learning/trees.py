"""Small, heavily regularized boosted trees: forty papers support no more."""

from collections.abc import Mapping
from typing import Any

import lightgbm

from sumlab.core.documents import Array


def fit_trees(
    rows: Array,
    targets: Array,
    seed: int,
    rounds: int,
    smallest_leaf: int,
    weights: "Array | None" = None,
    other_settings: Mapping[str, Any] | None = None,
) -> Any:
    """For targets from 0 to 1."""
    settings = {
        "objective": "cross_entropy",
        "learning_rate": 0.03,
        "num_leaves": 7,
        "min_data_in_leaf": smallest_leaf,
        "feature_fraction": 0.3,
        "extra_trees": True,
        "lambda_l2": 10,
        "max_bin": 31,
        "seed": seed,
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,
        "verbose": -1,
        **(other_settings or {}),
    }
    data = lightgbm.Dataset(rows, targets.astype(float), weight=weights)
    return lightgbm.train(settings, data, rounds)


def log_odds(trees: Any, rows: Array) -> Array:
    return trees.predict(rows, raw_score=True, num_threads=1)
