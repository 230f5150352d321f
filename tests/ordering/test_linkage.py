"""The parts of `auto`, against a library or brute force."""

from itertools import product

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array

from ordering.graphs import both_ways, strongest, undirected
from ordering.layout import lay_out
from ordering.linkage import ward_linkage
from ordering.segments import best_stretches


@pytest.fixture(params=range(5))
def random(request):
    return np.random.default_rng(request.param)


def members_of(merges, size):
    members = {node: {node} for node in range(size)}
    for kept, absorbed in merges.tolist():
        members[kept] = members[kept] | members.pop(absorbed)
        yield frozenset(members[kept])


def symmetric(random, size):
    upper = np.triu(random.random((size, size)) * (random.random((size, size)) < 0.6), 1)
    return (upper + upper.T).astype(np.float32)


def test_on_a_full_graph_the_tree_is_wards(random):
    linked, points = random.random((30, 4)), random.random((30, 3))
    linked /= np.linalg.norm(linked, axis=1, keepdims=True)
    expected = [frozenset([node]) for node in range(30)]
    for left, right in linkage(np.hstack([linked, points]), "ward")[:, :2].astype(int):
        expected.append(expected[left] | expected[right])
    graph = csr_array(np.where(np.eye(30), 0, linked @ linked.T))
    assert set(members_of(ward_linkage(graph, points, 1.0), 30)) == set(expected[30:])


def test_no_swap_or_turn_of_the_roots_parts_improves_the_layout(random):
    springs = symmetric(random, 8)
    merges = np.array([(0, 1), (2, 3), (0, 4), (5, 6), (2, 5), (2, 7), (0, 2)])
    order = lay_out(merges, csr_array(springs)).tolist()
    for cluster in members_of(merges, 8):
        assert np.ptp([order.index(node) for node in cluster]) == len(cluster) - 1

    def cost(line):
        place = np.argsort(line)
        return (springs * (place[:, None] - place) ** 2).sum()

    parts = ([node for node in order if (node in (0, 1, 4)) == side] for side in (True, False))
    turned = list(product(*((part, part[::-1]) for part in parts)))
    assert cost(order) == pytest.approx(min(cost(line) for a, b in turned for line in (a + b, b + a)))


def test_the_stretches_are_the_best_of_all_cuts(random):
    links, order, masses = symmetric(random, 9), random.permutation(9), random.random(9) + 0.5

    def worth(groups):
        return np.triu((links - 0.3 * np.outer(masses, masses)) * (groups[:, None] == groups), 1).sum()

    cuts = (np.cumsum([0, *cut])[np.argsort(order)] for cut in product((0, 1), repeat=8))
    assert worth(best_stretches(csr_array(links), order, masses, 0.3)) == pytest.approx(max(map(worth, cuts)))


def test_graph_operations_match_dense_ones(random):
    dense = (random.random((12, 12)) * (random.random((12, 12)) < 0.5)).astype(np.float32)
    graph = csr_array(dense)
    assert (both_ways(graph).toarray() == dense + dense.T).all()
    assert (undirected(graph).toarray() == np.maximum(dense, dense.T)).all()
    assert (strongest(graph, 3).toarray() == dense * (dense >= np.sort(dense)[:, [-3]])).all()
