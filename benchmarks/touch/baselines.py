"""What a user would pick instead. Each gives scores shaped (query, object), for the signals of a `Recorded`."""

import warnings
from importlib.util import find_spec

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import ExtraTreesClassifier

from tutee.touch.series import binned

MOST_STEPS = 50
LDA_NUMBERS = 1000
"""With more, every so many of them are taken: its time grows with the cube."""


def stacked(recorded, key, trials):
    """(example, time, channel), object by object. Long or padded recordings are brought to one length."""
    array = recorded.arrays[key][:, trials]
    rows = array.reshape(-1, *array.shape[2:])
    if np.isnan(array).any() or array.shape[2] > MOST_STEPS:
        rows = np.array([binned(row[~np.isnan(row[:, 0])], min(len(row), MOST_STEPS)) for row in rows])
    return rows


def _numbers(recorded, trials):
    return np.repeat(np.arange(len(recorded.objects)), len(trials))


def _flat(recorded, trials, log_audio=False):
    parts = {key: stacked(recorded, key, trials) for key in recorded.arrays}
    parts = [np.log(part) if log_audio and key[1] == "audio" else part for key, part in parts.items()]
    return np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1)


def extra_trees(recorded, teach, test):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        trees = ExtraTreesClassifier(300, random_state=0).fit(_flat(recorded, teach), _numbers(recorded, teach))
    return trees.predict_proba(_flat(recorded, test))


def shrinkage_lda(recorded, teach, test):
    """On all signals side by side, with the logarithm of the audio. It needs two trials."""
    if len(teach) < 2:
        return None
    numbers, asked = _flat(recorded, teach, True), _flat(recorded, test, True)
    stride = -(-numbers.shape[1] // LDA_NUMBERS)
    numbers, asked = numbers[:, ::stride], asked[:, ::stride]
    lda = LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto").fit(numbers, _numbers(recorded, teach))
    return lda.decision_function(asked)


def minirocket(recorded, teach, test, each=True):
    """aeon's MiniRocket with ridge: one for each signal and their scores added, or one on all channels together."""
    from aeon.classification.convolution_based import MiniRocketClassifier

    def series(keys, trials):
        return np.concatenate([stacked(recorded, key, trials) for key in keys], axis=2).swapaxes(1, 2).copy()

    scores = 0
    for keys in [[key] for key in recorded.arrays] if each else [list(recorded.arrays)]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            model = MiniRocketClassifier(random_state=0).fit(series(keys, teach), _numbers(recorded, teach))
        scores += model.pipeline_.decision_function(series(keys, test))
    return scores


def has_aeon():
    if not find_spec("aeon"):
        print("\nMiniRocket is left out: it needs `pip install aeon`, best in an environment of its own.")
    return bool(find_spec("aeon"))
