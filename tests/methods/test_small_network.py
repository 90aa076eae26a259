import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from sumlab.engine.models import load_model, save_model
from sumlab.learning.classifiers import fit_classifier, probabilities


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_stored_arrays_give_scikit_learns_own_probabilities(tmp_path):
    rows = np.random.default_rng(1).normal(3, 2, size=(100, 3)).astype(np.float32)
    labels = rows[:, 0] * rows[:, 1] > 9
    save_model({"filter": fit_classifier("small-network", rows, labels, 7)}, tmp_path, {})
    peer = make_pipeline(StandardScaler(), MLPClassifier((8,), max_iter=300, random_state=7))
    expected = peer.fit(rows, labels).predict_proba(rows)[:, 1]
    assert probabilities(load_model(tmp_path)["filter"], rows) == pytest.approx(expected, abs=1e-6)
    # Earlier releases stored the pipeline itself.
    assert probabilities(peer, rows).tolist() == expected.tolist()
