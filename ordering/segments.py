"""Cutting a line of nodes into stretches."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Floats, Integers, Rows, per_cell, rows_of
from ordering.compiled import compiled

LONGEST = 2000  # nodes in a stretch; this keeps the search linear


def best_stretches(graph: csr_array, order: Integers, masses: Floats, price: float) -> Integers:
    """A number per node, rising along the order. The stretches have the greatest sum of links less their price.

    Each pair of nodes in a stretch costs `price` times their masses.
    """
    place = np.argsort(order)
    starts = _starts(rows_of(graph), order.astype(np.int64), place, masses[order].astype(np.float64), price)
    opens, end = np.zeros(len(order), bool), len(order)
    while end:
        end = starts[end]
        opens[end] = True
    return np.asarray(np.cumsum(opens)[place] - 1)


def unlinked_parts(graph: csr_array, order: Integers) -> Integers:
    """A number per place in the order. It rises at each gap that no link spans."""
    place = np.argsort(order)
    one, other = per_cell(graph, place), place[graph.indices]
    begun, ended = (np.bincount(end(one, other), minlength=len(order)) for end in (np.minimum, np.maximum))
    return np.cumsum(np.r_[0, np.cumsum(begun - ended)[:-1] == 0])


@compiled
def _starts(graph: Rows, order: Integers, place: Integers, masses: Floats, price: float) -> Integers:
    """For each end, where the last stretch of the best cut up to there starts."""
    bounds, others, links = graph
    size = len(order)
    best, starts = np.zeros(size + 1), np.zeros(size + 1, np.int64)
    onward = np.zeros(size)  # a node's links to the later nodes seen so far
    for last in range(size):
        for cell in range(bounds[order[last]], bounds[order[last] + 1]):
            if place[others[cell]] < last:
                onward[place[others[cell]]] += links[cell]
        inside = mass = paid = 0.0
        best[last + 1] = -np.inf
        for first in range(last, max(-1, last - LONGEST), -1):
            inside += onward[first]
            paid += price * masses[first] * mass
            mass += masses[first]
            if best[first] + inside - paid > best[last + 1] + 1e-9:
                best[last + 1], starts[last + 1] = best[first] + inside - paid, first
    return starts
