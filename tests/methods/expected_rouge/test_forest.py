import numpy as np
import pytest

from sumlab.methods.expected_rouge.forest import log_odds_of_many
from sumlab.methods.expected_rouge.ngram_chances import TREES
from sumlab.methods.learning.trees import fit_trees, log_odds


@pytest.mark.parametrize("count", [3, 3000])  # too few rows give trees of one leaf
@pytest.mark.parametrize("has_gaps", [False, True])
def test_the_forest_gives_lightgbms_own_numbers(count, has_gaps):
    rng = np.random.default_rng(1)
    rows = rng.normal(size=(count, 6)).round(1).astype(np.float32)
    targets = (rows[:, 0] * rows[:, 1] + rows[:, 2] > 0).astype(float)
    if has_gaps:
        rows[::5, 2] = np.nan
    trees = fit_trees(rows, targets, 1, 30, 5, other_settings=TREES)
    # Values just beside the thresholds, which lie halfway between two seen values.
    halfway = np.nan_to_num(rows) + np.float32(0.05)
    for asked in (rows, halfway, np.nextafter(halfway, 9), np.nextafter(halfway, -9)):
        assert log_odds_of_many(trees, asked).tolist() == log_odds(trees, asked).tolist()
