"""A small network gives the same probabilities however it was stored."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from sumlab.methods.learning.classifiers import fit_classifier, probabilities
from sumlab.tables.models import load_model, save_model

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

ROWS = np.random.default_rng(1).normal(3, 2, size=(100, 3)).astype(np.float32)
LABELS = ROWS[:, 0] * ROWS[:, 1] > 9


@pytest.fixture(scope="module")
def pipeline():
    network = MLPClassifier((8,), max_iter=300, random_state=7)
    return make_pipeline(StandardScaler(), network).fit(ROWS, LABELS)


def stored_probabilities(classifier, folder):
    save_model({"filter": classifier}, folder, {})
    return probabilities(load_model(folder)["filter"], ROWS)


def test_the_stored_arrays_give_scikit_learns_own_probabilities(pipeline, tmp_path):
    found = stored_probabilities(fit_classifier("small-network", ROWS, LABELS, 7), tmp_path)
    assert found == pytest.approx(pipeline.predict_proba(ROWS)[:, 1], abs=1e-6)


def test_a_stored_pipeline_gives_what_its_weights_say(pipeline, tmp_path):
    """Earlier releases stored the pipeline itself."""
    (first, second), (bias, offset) = pipeline[-1].coefs_, pipeline[-1].intercepts_
    hidden = np.maximum((ROWS - ROWS.mean(axis=0)) / ROWS.std(axis=0) @ first + bias, 0)
    expected = expit(hidden @ second + offset).ravel()
    assert stored_probabilities(pipeline, tmp_path) == pytest.approx(expected, abs=1e-5)
