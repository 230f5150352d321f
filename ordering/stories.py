"""Grouping the texts that tell one event."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Floats, Integers
from ordering.linkage import agglomerate, clusters

# On the strict side: a story split in two still stands side by side, while two events on one card mislead.
LEAST_MEAN_COSINE = 0.25


def find_stories(graph: csr_array) -> Integers:
    """A story number per text."""
    size = graph.shape[0]
    merges = agglomerate(graph, np.ones(size), floor=LEAST_MEAN_COSINE)
    return clusters(size, ((merge.kept, merge.absorbed) for merge in merges))


def centrality(graph: csr_array, stories: Integers) -> Floats:
    """How much each text shares with the rest of its story."""
    links = graph.tocoo()
    inside = stories[links.row] == stories[links.col]
    return np.bincount(links.row[inside], links.data[inside], minlength=len(stories)).astype(np.float64)
