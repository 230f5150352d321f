"""The sparse graph of nearest texts, which stands in for the full matrix of cosines."""

import numpy as np
from scipy.sparse import csr_array, vstack

CELLS_AT_ONCE = 4_000_000


def nearest_neighbours(vectors: csr_array, count: int) -> csr_array:
    """Row i holds the cosines between text i and at most `count` others, the nearest ones."""
    size = vectors.shape[0]
    count = min(count, size)
    columns = vectors.T.tocsr()
    step = max(1, CELLS_AT_ONCE // size)
    blocks = []
    for start in range(0, size, step):
        cosines = (vectors[start : start + step] @ columns).toarray()
        rows = np.arange(len(cosines))
        cosines[rows, rows + start] = 0
        nearest = np.argpartition(-cosines, count - 1, axis=1)[:, :count]
        kept = np.take_along_axis(cosines, nearest, axis=1).ravel()
        blocks.append(csr_array((kept, (rows.repeat(count), nearest.ravel())), shape=cosines.shape))
    graph = vstack(blocks, format="csr")
    graph.eliminate_zeros()
    return graph


def undirected(graph: csr_array) -> csr_array:
    return graph.maximum(graph.T).tocsr()


def between_groups(graph: csr_array, groups: np.ndarray) -> csr_array:
    """The summed links between each two groups of nodes."""
    members = csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
    return (members @ graph @ members.T).tocsr()
