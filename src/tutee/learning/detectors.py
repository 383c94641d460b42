"""The published novelty detectors (González-Pacheco, 2015).

Each gives a sample a score s. It is strange when |s - mean| / (K x deviation) reaches 1, where the mean and the
deviation are over the reference samples. The number of components and K are our choices.
"""

import warnings
from collections.abc import Callable, Mapping

import numpy as np

from tutee.arrays import Floats, Ints

K = 3.0
MOST_SAMPLES = 1000
"""Of the reference, evenly spaced."""

Score = Callable[[Floats], Floats]


def _mixture(points: Floats, labels: Ints, seed: int) -> Score:
    from sklearn.mixture import GaussianMixture

    model = GaussianMixture(len(set(labels)), covariance_type="diag", reg_covar=1e-4, random_state=seed)
    return model.fit(points).score_samples  # type: ignore[no-any-return]


def _means(points: Floats, labels: Ints, seed: int) -> Score:
    from sklearn.cluster import KMeans

    model = KMeans(len(set(labels)), random_state=seed).fit(points)
    return lambda queries: model.transform(queries).min(axis=1)


def _svm(points: Floats, labels: Ints, seed: int) -> Score:
    from sklearn.svm import OneClassSVM

    return OneClassSVM(nu=0.1).fit(points).decision_function  # type: ignore[no-any-return]


def _least_squares(points: Floats, labels: Ints, seed: int) -> Score:
    """Kernel ridge regression for each class; the anomaly is one less the sum of the classes' scores."""
    from scipy.spatial.distance import cdist

    apart = cdist(points, points)
    width = max(np.median(np.sort(apart, axis=1)[:, min(5, len(points) - 1)]), 1e-6)
    basis = np.exp(-((apart / width) ** 2))
    classes = np.linalg.solve(
        basis.T @ basis + 0.1 * np.eye(len(points)), basis.T @ (labels[:, None] == np.unique(labels))
    )
    return lambda queries: 1 - np.maximum(np.exp(-((cdist(queries, points) / width) ** 2)) @ classes, 0).sum(axis=1)


_DETECTORS: Mapping[str, Callable[[Floats, Ints, int], Score]] = {
    "gaussian-mixture": _mixture,
    "k-means": _means,
    "one-class-svm": _svm,
    "least-squares": _least_squares,
}


def detector(name: str, points: Floats, labels: Ints, seed: int) -> Callable[[Floats], float]:
    """The strangeness of a vector against these. Unknown numbers count as 0."""
    step = -(-len(points) // MOST_SAMPLES)
    points, labels = np.nan_to_num(points[::step].astype(np.float64)), labels[::step]
    if len(points) == 1:
        points, labels = points.repeat(2, axis=0), labels.repeat(2)
    with warnings.catch_warnings(action="ignore"):  # Few or repeated samples make the fits complain.
        score = _DETECTORS[name](points, labels, seed)
    own = score(points)
    mean, reach = own.mean(), K * max(own.std(), 1e-6)
    return lambda vector: float(abs(score(np.nan_to_num(vector.astype(np.float64))[None])[0] - mean) / reach)
