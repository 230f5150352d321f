"""Ward's clustering on a sparse graph. Only clusters that share a link can join.

A merge is a row (kept, absorbed): two clusters, each named by one of its nodes. Children precede their parents.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from ordering.arrays import Floats, Integers, Rows, rows_of
from ordering.compiled import compiled

NO_EDGE = -1
LANES = 8  # rows padded to a multiple of this fill whole vector instructions


def ward_linkage(graph: csr_array, points: Floats, own_product: float) -> Integers:
    """Join the clusters that add the least variance, until none are linked.

    Two nodes' inner product is their link plus the product of their points. A node's link to itself is `own_product`.
    """
    centres = np.zeros((len(points), -(-points.shape[1] // LANES) * LANES), np.float32)
    centres[:, : points.shape[1]] = points
    return _agglomerate(rows_of(graph), centres, np.full(len(points), own_product))


def clusters(size: int, pairs: ArrayLike) -> Integers:
    """A number per node, shared by the nodes that the pairs connect."""
    ends = np.array(pairs, dtype=np.int64).reshape(-1, 2)
    graph = csr_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1], dtype=np.int64)


@compiled
def _agglomerate(graph: Rows, centres: Floats, own: Floats) -> Integers:
    """Follow nearest neighbours until two point at each other: such a pair can be joined at once.

    `own` is the mean link within each cluster.
    """
    size, starts, others, links = len(own), graph[0], graph[1].copy(), graph[2].copy()
    mass = np.ones(size)
    # A cluster's edges are a linked list that begins at a slot of its own, after all the edges' slots.
    heads = len(others)
    following, last = np.empty(heads + size, np.int32), np.empty(size, np.int32)
    parent, edge_to = np.empty(size, np.int32), np.empty(size, np.int32)
    for node in range(size):
        parent[node], edge_to[node], last[node] = node, NO_EDGE, heads + node
        for edge in range(starts[node], starts[node + 1]):
            following[last[node]] = last[node] = edge
        following[last[node]] = NO_EDGE

    merges, merged = np.empty((size, 2), np.int64), 0
    chain, depth = np.empty(size, np.int32), 0
    chained, finished = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    for seed in range(size):
        while depth or not finished[_root(parent, seed)]:
            if not depth:
                chain[0], depth = _root(parent, seed), 1
            node = chain[depth - 1]
            chained[node] = True
            last[node] = _tidy(node, heads + node, following, others, links, parent, edge_to)

            least, nearest, joint = np.inf, NO_EDGE, 0.0
            edge = following[heads + node]
            while edge != NO_EDGE:
                other, link = others[edge], links[edge]
                edge_to[other], edge = NO_EDGE, following[edge]
                gap, pairs = np.float32(0), mass[node] * mass[other]
                for axis in range(centres.shape[1]):
                    step = centres[node, axis] - centres[other, axis]
                    gap += step * step
                apart = (gap + own[node] + own[other]) * pairs - 2 * link
                cost = apart / (mass[node] + mass[other])
                if cost < least:
                    least, nearest, joint = cost, other, link

            if nearest == NO_EDGE:
                finished[node], chained[node], depth = True, False, depth - 1
            elif not chained[nearest]:
                chain[depth], depth = nearest, depth + 1
            else:
                while chained[nearest]:
                    chained[chain[depth - 1]], depth = False, depth - 1
                merges[merged, 0], merges[merged, 1], merged = node, nearest, merged + 1
                share = mass[nearest] / (mass[node] + mass[nearest])
                for axis in range(centres.shape[1]):
                    centres[node, axis] += share * (centres[nearest, axis] - centres[node, axis])
                mass[node] += mass[nearest]
                own[node] = (1 - share) ** 2 * own[node] + share**2 * own[nearest] + 2 * joint / mass[node] ** 2
                parent[nearest], following[last[node]] = node, following[heads + nearest]
    return merges[:merged]


@compiled
def _tidy(
    node: int, head: int, following: Integers, others: Integers, links: Floats, parent: Integers, edge_to: Integers
) -> int:
    """Leave a cluster one edge to each present neighbour, and note it in `edge_to`. Returns the list's last slot."""
    previous, edge = head, following[head]
    while edge != NO_EDGE:
        other = others[edge] = _root(parent, others[edge])
        if other != node and edge_to[other] == NO_EDGE:
            edge_to[other] = previous = edge
        else:
            if other != node:
                links[edge_to[other]] += links[edge]
            following[previous] = following[edge]
        edge = following[edge]
    return previous


@compiled
def _root(parent: Integers, node: int) -> int:
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node
