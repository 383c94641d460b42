"""What a user would pick instead. Features and pair scores are remembered across draws."""

import cv2
import numpy as np
from sklearn.linear_model import LogisticRegression, RidgeClassifier

from tutee import Verdict, View
from tutee.geometry import unit
from tutee.learning.fusion import softmax
from tutee.learning.parallel import mapped
from tutee.pretrained.dinov2 import tokens

_REMEMBERED = {}


def remembered(function):
    def recall(*given):
        key = (function, *map(id, given))
        if key not in _REMEMBERED:
            _REMEMBERED[key] = function(*given), given  # Holding `given` keeps its id from being reused.
        return _REMEMBERED[key][0]

    return recall


def picture(given):
    """The whole photo; or, with a mask, the object's box on grey."""
    if not isinstance(given, View):
        return given
    x, y, width, height = cv2.boundingRect(given.mask.astype(np.uint8))
    return np.where(given.mask[..., None], given.rgb, np.uint8(128))[y : y + height, x : x + width]


@remembered
def embedding(given):
    return unit(tokens(cv2.resize(picture(given), (224, 224), interpolation=cv2.INTER_AREA)).whole)


@remembered
def embedding_and_colour(given):
    hsv = cv2.cvtColor(picture(given), cv2.COLOR_RGB2HSV)
    counts = cv2.calcHist([hsv], [0, 1, 2], None, [18, 4, 4], [0, 180, 0, 256, 0, 256]).ravel()
    return np.concatenate([embedding(given), unit(np.sqrt(counts))])


@remembered
def root_sift(given):
    found = cv2.SIFT.create(400).detectAndCompute(cv2.cvtColor(picture(given), cv2.COLOR_RGB2GRAY), None)[1]
    return np.zeros((0, 128), np.float32) if found is None else unit(np.sqrt(found))


@remembered
def sift_matches(query, view):
    if not len(root_sift(query)) or len(root_sift(view)) < 2:
        return 0
    apart = 2 - 2 * root_sift(query) @ root_sift(view).T
    nearest = np.arange(len(apart)), apart.argmin(axis=1)
    first = apart[nearest]
    apart[nearest] = np.inf
    return int((first < 0.75**2 * apart.min(axis=1)).sum())


class Baseline:
    def __init__(self):
        self.names, self.examples = [], []

    def teach(self, name, examples, teacher=None, *, together=None):
        self.names += [name] * len(examples)
        self.examples += examples

    def recognize_many(self, examples):
        """Strangeness is the distance to the nearest embedding."""
        taught, asked = (np.array(list(mapped(embedding, group))) for group in (self.examples, examples))
        labels, similar = np.unique(self.names), asked @ taught.T
        return [
            Verdict(best=labels[chances.argmax()], confidence=chances.max(), strangeness=1 - nearest.max())
            for chances, nearest in zip(self.chances(taught, asked, examples), similar, strict=True)
        ]

    def best_of_each_label(self, scores):
        return np.stack([scores[:, np.array(self.names) == name].max(axis=1) for name in np.unique(self.names)], axis=1)


class NearestEmbedding(Baseline):
    def chances(self, taught, asked, examples):
        return softmax(20 * self.best_of_each_label(asked @ taught.T))


class SoftmaxHead(Baseline):
    """Teachable Machine's recipe, on a better network than its own."""

    def chances(self, taught, asked, examples):
        return fit_head(taught, self.names).predict_proba(asked)


def fit_head(embeddings, names):
    return LogisticRegression(C=100, max_iter=300).fit(embeddings, names)


class RidgeAndSift(Baseline):
    def chances(self, taught, asked, examples):
        ridge = RidgeClassifier(alpha=0.3).fit([embedding_and_colour(given) for given in self.examples], self.names)
        linear = ridge.decision_function([embedding_and_colour(given) for given in examples])
        matches = np.array(list(mapped(lambda query: [sift_matches(query, view) for view in self.examples], examples)))
        return softmax(3 * linear + 4 * np.log(self.best_of_each_label(matches) + 3.0))
