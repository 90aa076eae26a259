"""A network with one small hidden layer. Its model is plain arrays, which load in no time."""

import warnings

import numpy as np

from sumlab.core.documents import Array
from sumlab.methods.learning.linear import sigmoid

Network = dict[str, list[Array]]


def fit_small_network(rows: Array, labels: Array, seed: int) -> Network:
    from sklearn.neural_network import MLPClassifier
    from sklearn.preprocessing import StandardScaler

    scaler, network = StandardScaler(), MLPClassifier((8,), max_iter=300, random_state=seed)
    with warnings.catch_warnings(action="ignore"):
        network.fit(scaler.fit_transform(rows), labels)
    return {
        "scaling": [scaler.mean_.astype(rows.dtype), scaler.scale_.astype(rows.dtype)],
        "hidden": [network.coefs_[0], network.intercepts_[0]],
        "output": [network.coefs_[1], network.intercepts_[1]],
    }


def small_network_probabilities(network: Network, rows: Array) -> Array:
    mean, scale = network["scaling"]
    weights, bias = network["hidden"]
    hidden = np.maximum((rows - mean) / scale @ weights + bias, 0)
    weights, bias = network["output"]
    return sigmoid(hidden @ weights + bias).ravel()
