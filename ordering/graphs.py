"""Operations on sparse graphs. Row i of a graph holds the links from node i."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Integers, Rows, cell_rows, per_cell, rows_of, shaped_like, with_values
from ordering.compiled import compiled


def strongest(graph: csr_array, count: int) -> csr_array:
    """Keep the `count` greatest cells of each row, greatest first."""
    return shaped_like(graph, _strongest(rows_of(graph), count))


def both_ways(graph: csr_array) -> csr_array:
    """`graph + graph.T`, several times faster."""
    return shaped_like(graph, _symmetric(rows_of(graph), True))


def undirected(graph: csr_array) -> csr_array:
    """Each link in both directions. Where both are there already, the greater holds."""
    return shaped_like(graph, _symmetric(rows_of(graph), False))


def each_pair_once(graph: csr_array) -> csr_array:
    both = undirected(graph)
    return with_values(both, both.data * (cell_rows(both) < both.indices))


def between_groups(graph: csr_array, groups: Integers) -> csr_array:
    """The summed links between each two groups of nodes. The diagonal holds those within a group."""
    return csr_array((graph.data, (per_cell(graph, groups), groups[graph.indices])), shape=(groups.max() + 1,) * 2)


@compiled
def _strongest(graph: Rows, count: int) -> Rows:
    starts, others, links = graph
    size = len(starts) - 1
    bounds, nearest, scores = np.zeros(size + 1, np.int32), np.empty(len(links), np.int32), np.empty_like(links)
    for row in range(size):
        start = end = bounds[row]
        for cell in range(starts[row], starts[row + 1]):
            if links[cell] > (scores[end - 1] if end == start + count else 0):
                at = min(end, start + count - 1)
                end = at + 1
                while at > start and scores[at - 1] < links[cell]:
                    nearest[at], scores[at], at = nearest[at - 1], scores[at - 1], at - 1
                nearest[at], scores[at] = others[cell], links[cell]
        bounds[row + 1] = end
    return bounds, nearest[: bounds[size]], scores[: bounds[size]]


@compiled
def _symmetric(graph: Rows, add: bool) -> Rows:
    starts, others, links = graph
    size = len(starts) - 1
    # The cells that point at each node, as linked lists.
    last, before, source = np.full(size, -1, np.int32), np.empty_like(others), np.empty_like(others)
    for row in range(size):
        for cell in range(starts[row], starts[row + 1]):
            source[cell], before[cell], last[others[cell]] = row, last[others[cell]], cell
    bounds, columns, values = (
        np.zeros_like(starts),
        np.empty(2 * len(links), np.int32),
        np.empty(2 * len(links), np.float32),
    )
    cell_of, end = np.full(size, -1, np.int32), 0
    for row in range(size):
        for cell in range(starts[row], starts[row + 1]):
            columns[end], values[end], cell_of[others[cell]], end = others[cell], links[cell], end, end + 1
        cell = last[row]
        while cell >= 0:
            known = cell_of[source[cell]]
            if known < bounds[row]:
                columns[end], values[end], end = source[cell], links[cell], end + 1
            else:
                values[known] = values[known] + links[cell] if add else max(values[known], links[cell])
            cell = before[cell]
        bounds[row + 1] = end
    return bounds, columns[:end], values[:end]
