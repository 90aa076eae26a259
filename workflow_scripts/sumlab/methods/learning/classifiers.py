"""The classical binary classifiers that the published systems compare, with default settings."""

import warnings
from typing import Any, Literal

from sumlab.core.documents import Array

ClassifierName = Literal["svm", "naive-bayes", "knn", "tree", "forest", "xgboost", "lightgbm"]
RANDOM = ("tree", "forest")
# A few hundred rows fill no more bins than these, and wide inputs train several times faster.
BINS = 32


def fit_classifier(name: str, rows: Array, labels: Array, seed: int) -> Any:
    if labels.all() or not labels.any():
        return float(labels.all())
    if name == "lightgbm":
        import lightgbm

        settings = {"objective": "binary", "max_bin": BINS, "seed": seed, "verbose": -1}
        settings |= {"num_threads": 1, "deterministic": True, "force_col_wise": True}
        return lightgbm.train(settings, lightgbm.Dataset(rows, labels), 100)
    if name == "xgboost":
        import xgboost

        settings = {"objective": "binary:logistic", "max_bin": BINS, "seed": seed, "nthread": 1}
        return xgboost.train(settings, xgboost.DMatrix(rows, labels, nthread=1), 100)
    if name == "small-network":
        from sumlab.methods.learning.small_network import fit_small_network

        return fit_small_network(rows, labels, seed)

    from sklearn import ensemble, naive_bayes, neighbors, svm, tree
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    estimator = {
        "svm": lambda: make_pipeline(StandardScaler(), svm.SVC()),
        "naive-bayes": naive_bayes.GaussianNB,
        "knn": lambda: make_pipeline(
            StandardScaler(), neighbors.KNeighborsClassifier(min(5, len(rows)), algorithm="brute")
        ),
        "tree": lambda: tree.DecisionTreeClassifier(random_state=seed),
        "forest": lambda: ensemble.RandomForestClassifier(random_state=seed),
    }[name]()
    with warnings.catch_warnings(action="ignore"):
        return estimator.fit(rows, labels)


def probabilities(classifier: Any, rows: Array) -> Array:
    """An SVM's margin goes through a sigmoid, so that 0.5 is its own boundary."""
    import numpy as np

    from sumlab.methods.learning.linear import sigmoid
    from sumlab.methods.learning.small_network import small_network_probabilities

    library = type(classifier).__module__.split(".")[0]
    if isinstance(classifier, float):
        return np.full(len(rows), classifier)
    if isinstance(classifier, dict):  # only the small network is kept as plain arrays
        return small_network_probabilities(classifier, rows)
    if library == "lightgbm":
        return classifier.predict(rows, num_threads=1)
    if library == "xgboost":
        return classifier.inplace_predict(rows)
    if hasattr(classifier, "predict_proba"):
        return np.nan_to_num(classifier.predict_proba(rows)[:, 1])
    return sigmoid(classifier.decision_function(rows))
