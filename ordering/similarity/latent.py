"""Texts as points in a space of a few broad topics, where texts can be near without sharing a word."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Floats, Rows, rows_of, unit, unit_rows
from ordering.compiled import compiled

SCALES = (10, 40)  # dimensions: the broadest topics, and finer ones
DOUBLE_STEPS = 2


def topic_points(vectors: csr_array, neighbours: csr_array) -> Floats:
    """Latent semantic analysis at two scales. Each row of `neighbours` sums to 1."""
    topical = unit_rows(vectors, vectors.data * _topicality(vectors, neighbours)[vectors.indices])
    points = _principal_components(topical, SCALES[-1])
    return unit(np.hstack([unit(points[:, :scale]) for scale in SCALES]))


def _topicality(vectors: csr_array, neighbours: csr_array) -> Floats:
    """A term marks a topic if the neighbours of its texts use it too, more often than chance."""
    size, width = vectors.shape
    holders = np.bincount(vectors.indices, minlength=width)
    echoed = _echoes(rows_of(vectors), rows_of(neighbours), width) / np.maximum(holders, 1)
    chance = holders / (size + 1)
    return np.asarray(np.sqrt(np.maximum(echoed - chance, 0) / (1 - chance)), np.float32)


def _principal_components(vectors: csr_array, count: int) -> Floats:
    """Subspace iteration from a fixed start. A library's SVD would take longer than all the rest of a small rubric."""
    columns = vectors.T
    image = np.random.default_rng(0).random((vectors.shape[0], count), dtype=np.float32) - np.float32(0.5)
    for _ in range(DOUBLE_STEPS):
        image = vectors @ (columns @ (vectors @ (columns @ image)))
        image = image.astype(np.float64)
        strengths, axes = np.linalg.eigh(image.T @ image)
        strengths, axes = np.maximum(strengths[::-1], 1e-12 * strengths[-1] + 1e-24), axes[:, ::-1]
        image = (image @ (axes / np.sqrt(strengths))).astype(np.float32)
    # The strengths are the eighth powers of the singular values.
    return np.asarray(image * strengths**0.125, dtype=np.float32)


@compiled
def _echoes(vectors: Rows, neighbours: Rows, width: int) -> Floats:
    (starts, terms, _), (bounds, others, weights) = vectors, neighbours
    echoes, held = np.zeros(width, np.float32), np.zeros(width, np.float32)
    for text in range(len(starts) - 1):
        for at in range(starts[text], starts[text + 1]):
            held[terms[at]] = 1
        for cell in range(bounds[text], bounds[text + 1]):
            for at in range(np.uint32(starts[others[cell]]), np.uint32(starts[others[cell] + 1])):
                echoes[np.uint32(terms[at])] += held[np.uint32(terms[at])] * weights[cell]
        for at in range(starts[text], starts[text + 1]):
            held[terms[at]] = 0
    return echoes
