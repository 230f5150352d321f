"""The default method: cluster the stories into a tree, and turn each branch to face its sibling."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Integers
from ordering.linkage import Merge, agglomerate, clusters
from ordering.similarity.neighbours import between_groups

# A theme's parts are linked at least this many times more strongly than in a random graph.
THEME_STRENGTH = 1.0


def order_stories(graph: csr_array, stories: Integers, seed: int) -> tuple[Integers, Integers]:
    """Nothing here is random, so the seed has no effect."""
    links = between_groups(graph, stories)
    # Weighing a cluster by its links, not its size, keeps a dense theme from swallowing the sparse ones.
    degrees = links.sum(axis=1)
    merges = agglomerate(links, degrees)
    sizes = np.bincount(stories)
    branches = sorted(_lay_out(links, merges), key=lambda branch: -sizes[branch].sum())
    order = np.concatenate([_weightier_end_first(branch, sizes) for branch in branches])
    least = THEME_STRENGTH / max(degrees.sum(), 1e-9)
    return order, clusters(len(sizes), ((merge.kept, merge.absorbed) for merge in merges if merge.strength >= least))


def _lay_out(links: csr_array, merges: list[Merge]) -> list[Integers]:
    """The order within each tree. At every merge, both sides turn their most linked end to the joint."""
    size = links.shape[0]
    branches = {node: np.array([node]) for node in range(size)}
    for kept, absorbed, _ in merges:
        left, right = branches[kept], branches.pop(absorbed)
        across = links[right][:, left]
        if _leans_to_start(across.sum(axis=0)):
            left = left[::-1]
        if not _leans_to_start(across.sum(axis=1)):
            right = right[::-1]
        branches[kept] = np.concatenate([left, right])
    return list(branches.values())


def _weightier_end_first(branch: Integers, sizes: Integers) -> Integers:
    return branch if _leans_to_start(sizes[branch]) else branch[::-1]


def _leans_to_start(weights: np.ndarray) -> bool:
    return bool(weights @ (np.arange(len(weights)) - (len(weights) - 1) / 2) <= 0)
