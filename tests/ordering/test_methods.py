"""The paper's methods against brute force."""

from itertools import combinations, pairwise, permutations, product

import numpy as np
import pytest

from ordering import arrange
from ordering.choices import METHOD_NAMES, MODEL_NAMES
from ordering.methods import METHODS, ga, hier, kohonen, nn, ppp, rank, spectral, two_opt, two_opt_tail
from ordering.similarity.models import MODELS
from tests.samples import DEMO

SIZE = 7
TEXTS = [row["text"] for row in DEMO[:40]]


@pytest.fixture(params=range(6))
def matrix(request):
    halves = np.random.default_rng(request.param).random((SIZE, SIZE), dtype=np.float32) / 2
    return np.where(np.eye(SIZE, dtype=bool), np.float32(1), halves + halves.T)


def run(method, matrix, seed=0):
    return method.order(matrix, np.random.default_rng(seed)).tolist()


def path(order, matrix):
    return sum(float(matrix[pair]) for pair in pairwise(order))


def cycle(order, matrix):
    return path([*order, order[0]], matrix)


def placement(order, matrix):
    return sum((j - i) * float(matrix[order[i], order[j]]) for i, j in combinations(range(len(order)), 2))


def test_the_registries_hold_the_names_that_forms_offer():
    assert (tuple(METHODS), tuple(MODELS)) == (METHOD_NAMES, MODEL_NAMES)


def test_nn_is_the_path_whose_steps_are_greatest_one_by_one(matrix):
    paths = ([0, *rest] for rest in permutations(range(1, SIZE)))
    assert run(nn, matrix) == max(paths, key=lambda order: [matrix[pair] for pair in pairwise(order)])


def test_no_exchange_of_two_edges_improves_2opt(matrix):
    order = run(two_opt, matrix)
    exchanged = (order[:i] + order[i:j][::-1] + order[j:] for i, j in combinations(range(SIZE + 1), 2))
    assert max(cycle(other, matrix) for other in exchanged) == pytest.approx(cycle(order, matrix))


def test_2opt_reaches_the_best_cycle_from_some_start(matrix):
    best = max(cycle(order, matrix) for order in permutations(range(SIZE)))
    assert max(cycle(run(two_opt, matrix, seed), matrix) for seed in range(20)) == pytest.approx(best)


def test_2opt_tail_is_the_best_rotation_of_2opt(matrix):
    order = run(two_opt, matrix)
    rotations = (order[at:] + order[:at] for at in range(SIZE))
    assert run(two_opt_tail, matrix) == max(rotations, key=lambda rotated: path(rotated, matrix))


def test_no_swap_of_neighbours_improves_ppp(matrix):
    order = run(ppp, matrix)
    swapped = ([*order[:at], order[at + 1], order[at], *order[at + 2 :]] for at in range(SIZE - 1))
    assert min(placement(other, matrix) for other in swapped) >= placement(order, matrix)


def test_ga_finds_the_best_path(matrix):
    best = max(path(order, matrix) for order in permutations(range(SIZE)))
    assert path(run(ga, matrix), matrix) == pytest.approx(best)


def test_hier_joins_the_nearest_lists_at_their_nearest_ends(matrix):
    lists = [[text] for text in range(SIZE)]
    while len(lists) > 1:
        left, right = max(combinations(lists, 2), key=lambda pair: matrix[np.ix_(*pair)].mean())
        ways = product((left, left[::-1]), (right, right[::-1]))
        first, second = max(ways, key=lambda way: matrix[way[0][-1], way[1][0]])
        lists = [other for other in lists if other not in (left, right)] + [first + second]
    assert run(hier, matrix) in (lists[0], lists[0][::-1])


def test_rank_is_the_limit_of_the_papers_iteration(matrix):
    links = matrix - np.eye(SIZE)
    spread = links / np.sqrt(np.outer(links.sum(axis=1), links.sum(axis=1)))
    relevance = start = np.eye(SIZE)[0]
    for _ in range(500):
        relevance = rank.SPREAD * spread @ relevance + (1 - rank.SPREAD) * start
    assert run(rank, matrix) == np.argsort(-relevance).tolist()


@pytest.mark.parametrize("method", [kohonen, spectral])
@pytest.mark.parametrize("seed", range(4))
def test_the_projections_find_the_best_placement_of_points_on_a_line(method, seed):
    points = np.random.default_rng(seed).permutation(SIZE)
    matrix = np.exp(-(((points[:, None] - points) / 3) ** 2)).astype(np.float32)
    best = min(placement(order, matrix) for order in permutations(range(SIZE)))
    assert placement(run(method, matrix, seed), matrix) == pytest.approx(best)


@pytest.mark.parametrize("method", ["2opt", "2opt-tail", "ppp", "ga", "kohonen"])
def test_the_seed_decides_a_random_methods_order(method):
    first, again, other = (arrange(TEXTS, method=method, similarity="tfidf", seed=seed).order for seed in (1, 1, 2))
    assert first == again != other


def test_arrange_returns_the_methods_own_order():
    matrix = MODELS["kgramm"](TEXTS, [""] * len(TEXTS)).matrix
    assert arrange(TEXTS, method="NN", similarity="KGRAMM").order == run(nn, matrix)
