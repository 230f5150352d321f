from itertools import permutations
from statistics import harmonic_mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ordering import chance_agreement, chance_dispersion, neighbour_agreement, normalized_dispersion


def test_values_worked_by_hand():
    assert normalized_dispersion("aabb") == 1
    assert normalized_dispersion("abab") == 6 / (12 * (1 + 1))
    assert normalized_dispersion("abba") == 6 / (12 * (2.25 + 0.25))
    assert [neighbour_agreement(order) for order in ("aabb", "abba", "abab")] == [1, 0.5, 0]


@pytest.mark.parametrize("classes", ["aabb", "aaabbc", "aaaa"])
def test_chance_is_the_harmonic_mean_over_every_order(classes):
    assert chance_dispersion(classes) == pytest.approx(harmonic_mean(map(normalized_dispersion, permutations(classes))))


@given(st.lists(st.integers(0, 5)))
def test_dispersion_is_a_share_that_sorting_makes_perfect(classes):
    assert 0 < normalized_dispersion(classes) <= normalized_dispersion(sorted(classes)) == 1


def test_chance_agreement_is_the_mean_over_all_orders():
    scores = [neighbour_agreement(order) for order in permutations("aaabbc")]
    assert chance_agreement("aaabbc") == pytest.approx(sum(scores) / len(scores))
