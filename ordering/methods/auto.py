"""The default method: cluster the texts by their words and their topics, then lay the tree out as a line."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Floats, Integers, per_cell, row_sums, shares, unit, with_values
from ordering.graphs import both_ways, strongest, undirected
from ordering.layout import lay_out
from ordering.linkage import ward_linkage
from ordering.similarity.latent import topic_points
from ordering.similarity.models import CLOSEST, Lexical
from ordering.similarity.products import point_products

NEAR = 20  # neighbours
TOPIC_SHARE = 0.15  # of a link
LINK_SHARE = 0.4  # of the inner product that the tree is built on; the rest is from topics
PLACE_WEIGHT = 3.0  # of a text's place in the last layout
REBUILDS = 2
LOOK_ALIKE_REPULSION = 3


def order(model: Lexical, seed: int) -> Integers:
    """Nothing here is random, so the seed has no effect."""
    points = topic_points(model.features, shares(both_ways(model.closest)))
    graph = strongest(_without_hubs(_with_topics(model.graph, points)), NEAR)
    points = unit(_averaged(points, shares(both_ways(with_values(graph, graph.data**3))), steps=2))
    close = strongest(graph, CLOSEST)
    springs = both_ways(shares(with_values(close, (close.data * np.maximum(point_products(close, points), 0)) ** 3)))

    # Look-alikes should pair off with their own stories first, and only then meet.
    repulsion = with_values(model.events, LOOK_ALIKE_REPULSION * np.minimum(model.events.data, 0))
    links = LINK_SHARE * (undirected(graph) + repulsion)
    points *= np.sqrt(1 - LINK_SHARE)
    line, pull = lay_out(ward_linkage(links, points, LINK_SHARE), springs), shares(springs)
    for _ in range(REBUILDS):
        # A text that the tree put far from its neighbours is drawn towards them in the next tree.
        pulled = _averaged((np.argsort(line) / len(line)).astype(np.float32), pull, steps=4)
        line = lay_out(ward_linkage(links, np.c_[points, PLACE_WEIGHT * pulled], LINK_SHARE), springs)
    return line


def _with_topics(graph: csr_array, points: Floats) -> csr_array:
    topics = np.maximum(point_products(graph, points), 0)
    return with_values(graph, (1 - TOPIC_SHARE) * graph.data + TOPIC_SHARE * topics)


def _without_hubs(graph: csr_array) -> csr_array:
    """Judge a link against its texts' other links, or formulaic notices would be near everything."""
    close = strongest(graph, CLOSEST)
    usual = row_sums(close, close.data) / CLOSEST + 1e-3
    scale = np.sqrt(np.median(usual) / usual)
    return with_values(graph, np.minimum(graph.data * per_cell(graph, scale) * scale[graph.indices], 1))


def _averaged(values: Floats, walk: csr_array, steps: int) -> Floats:
    """Replace each text's value by the mean of its neighbours', several times."""
    for _ in range(steps):
        values = walk @ values
    return values
