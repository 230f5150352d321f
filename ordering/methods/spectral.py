"""A spectral projection: texts sorted by the second eigenvector of their graph's normalised Laplacian."""

import numpy as np

from ordering.arrays import Floats, Integers

# A faint link between all texts, as a share of the mean one. A graph in pieces has no single second eigenvector.
BACKGROUND = 0.01


def order(similarity: Floats, random: np.random.Generator) -> Integers:
    from sklearn.manifold import spectral_embedding  # takes a second to load

    if len(similarity) == 2:
        return np.arange(2)
    links = similarity + np.float32(BACKGROUND * (similarity.mean() or 1))
    line = spectral_embedding(links, n_components=1, random_state=random.integers(2**32))[:, 0]
    return np.argsort(line if line[0] <= 0 else -line, kind="stable")
