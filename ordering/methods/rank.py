"""RANK: manifold ranking. Relevance spreads from the first text, and texts are sorted by how much reaches them."""

import numpy as np
from scipy.linalg import solve

from ordering.arrays import TINY, Floats, Integers

SPREAD = 0.9  # the share that each step passes on; the paper gives no value


def order(similarity: Floats, random: np.random.Generator) -> Integers:
    size = len(similarity)
    system = similarity.astype(np.float64)
    np.fill_diagonal(system, 0)
    scale = 1 / np.sqrt(system.sum(axis=1) + TINY)
    system *= -SPREAD * scale
    system *= scale[:, None]
    np.fill_diagonal(system, 1)
    # The limit of the paper's iteration `f = a S f + (1 - a) y`, found at once.
    relevance = solve(system.T, (1 - SPREAD) * (np.arange(size) == 0), assume_a="pos", overwrite_a=True)
    return np.argsort(-relevance, kind="stable")
