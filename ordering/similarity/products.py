"""Inner products of texts' vectors: for chosen pairs, or for all."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Floats, Rows, rows_of
from ordering.compiled import compiled

CELLS_AT_ONCE = 4_000_000


def products(graph: csr_array, left: csr_array, right: csr_array) -> Floats:
    """`left[i] · right[j]` for each cell (i, j) of the graph."""
    return _products(rows_of(graph), rows_of(left), rows_of(right), left.shape[1])


def all_products(vectors: csr_array) -> Floats:
    """The full matrix. It is exactly symmetric, as local searches need in order to end."""
    vectors = vectors.sorted_indices()
    columns, step = vectors.T.tocsr(), max(1, CELLS_AT_ONCE // vectors.shape[0])
    return np.vstack(
        [(vectors[start : start + step] @ columns).toarray() for start in range(0, vectors.shape[0], step)]
    )


def point_products(graph: csr_array, points: Floats) -> Floats:
    """`points[i] · points[j]` for each cell (i, j) of the graph."""
    return _point_products(rows_of(graph), np.ascontiguousarray(points, np.float32))


@compiled
def _products(graph: Rows, left: Rows, right: Rows, width: int) -> Floats:
    (starts, others, _), (left_starts, left_terms, left_values), (right_starts, terms, values) = graph, left, right
    result, dense = np.zeros(len(others), np.float32), np.zeros(width, np.float32)
    for row in range(len(starts) - 1):
        for at in range(left_starts[row], left_starts[row + 1]):
            dense[left_terms[at]] = left_values[at]
        for cell in range(starts[row], starts[row + 1]):
            total = np.float32(0)
            # Unsigned indexes spare the check for negative ones.
            for at in range(np.uint32(right_starts[others[cell]]), np.uint32(right_starts[others[cell] + 1])):
                total += dense[np.uint32(terms[at])] * values[at]
            result[cell] = total
        for at in range(left_starts[row], left_starts[row + 1]):
            dense[left_terms[at]] = 0
    return result


@compiled
def _point_products(graph: Rows, points: Floats) -> Floats:
    starts, others, _ = graph
    result = np.zeros(len(others), np.float32)
    for row in range(len(starts) - 1):
        for cell in range(starts[row], starts[row + 1]):
            other, total = others[cell], np.float32(0)
            for axis in range(points.shape[1]):
                total += points[row, axis] * points[other, axis]
            result[cell] = total
    return result
