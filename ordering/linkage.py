"""Average-linkage clustering on a sparse graph."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from ordering.arrays import Floats, Integers


class Merge(NamedTuple):
    """Two clusters, each named by one of its nodes. The joint cluster keeps the name `kept`."""

    kept: int
    absorbed: int
    strength: float


def agglomerate(graph: csr_array, masses: Floats, floor: float = 0) -> list[Merge]:
    """Join clusters while their summed links, divided by both masses, exceed `floor`. Children precede parents."""
    mass = masses.tolist()
    links: list[dict[int, float]] = []
    for node in range(len(mass)):
        row = slice(graph.indptr[node], graph.indptr[node + 1])
        links.append(dict(zip(graph.indices[row].tolist(), graph.data[row].tolist(), strict=True)))
        links[node].pop(node, None)

    merges: list[Merge] = []
    waiting = list(range(len(mass)))
    # Follow nearest neighbours until two point at each other: such a pair can be joined at once.
    chain: list[int] = []
    while chain or waiting:
        chain = chain or [waiting.pop()]
        node = chain[-1]
        pull, nearest = max(((link / mass[other], other) for other, link in links[node].items()), default=(0.0, node))
        if pull <= floor * mass[node]:
            _detach(links, chain.pop())
        elif nearest not in chain:
            chain.append(nearest)
        else:
            del chain[chain.index(nearest) :]
            kept, absorbed = sorted((node, nearest), key=lambda cluster: -len(links[cluster]))
            merges.append(Merge(kept, absorbed, pull / mass[node]))
            for other, link in _detach(links, absorbed).items():
                if other != kept:
                    links[kept][other] = links[other][kept] = links[kept].get(other, 0) + link
            mass[kept] += mass[absorbed]
            waiting.append(kept)
    return merges


def _detach(links: list[dict[int, float]], node: int) -> dict[int, float]:
    own, links[node] = links[node], {}
    for other in own:
        del links[other][node]
    return own


def clusters(size: int, pairs: Iterable[tuple[int, int]]) -> Integers:
    """A number per node, shared by the nodes that the pairs connect."""
    ends = np.array(list(pairs), dtype=np.int64).reshape(-1, 2)
    graph = csr_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1], dtype=np.int64)
