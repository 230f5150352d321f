"""A Kohonen map: a line of cells learns the texts, and is then read from end to end."""

import numpy as np

from ordering.arrays import Floats, Integers

MOST_CELLS = 150
EPOCHS = 40


def order(similarity: Floats, random: np.random.Generator) -> Integers:
    """The batch algorithm. A cell is a weighted mean of texts, so similarities are all that it needs."""
    cells = np.arange(min(len(similarity), MOST_CELLS))
    chosen = random.permutation(len(similarity)) % len(cells)
    for radius in np.geomspace(len(cells) / 2, 0.7, EPOCHS):
        weights = np.exp(-np.minimum(((chosen[:, None] - cells) / radius) ** 2 / 2, 20)).astype(np.float32)
        weights /= weights.sum(axis=0)
        overlap = similarity @ weights
        closeness = overlap - (weights * overlap).sum(axis=0) / 2  # falls with the Euclidean distance
        chosen = closeness.argmax(axis=1)
    texts = np.arange(len(similarity))
    onward = closeness[texts, np.minimum(chosen + 1, cells[-1])] - closeness[texts, np.maximum(chosen - 1, 0)]
    return np.lexsort((onward, chosen))
