"""2OPT: from a random cycle, exchange two edges while that makes neighbours more similar."""

import numpy as np

from ordering.arrays import Floats, Integers
from ordering.compiled import compiled

LEAST_GAIN = 1e-6  # above rounding error, so that the search ends


def order(similarity: Floats, random: np.random.Generator) -> Integers:
    cycle = random.permutation(len(similarity))
    while _sweep(cycle, similarity[cycle, np.roll(cycle, -1)], similarity):
        pass
    return cycle


@compiled
def _sweep(cycle: Integers, links: Floats, similarity: Floats) -> bool:
    """`links[i]` is the similarity of the texts at i and i + 1."""
    size, changed = len(cycle), False
    for first in range(size - 2):
        for second in range(first + 2, size - (first == 0)):
            heads = similarity[cycle[first], cycle[second]]
            tails = similarity[cycle[first + 1], cycle[second + 1 if second + 1 < size else 0]]
            if heads + tails - links[first] - links[second] > LEAST_GAIN:
                for step in range(1, (second - first) // 2 + 1):
                    left, right = first + step, second + 1 - step
                    cycle[left], cycle[right] = cycle[right], cycle[left]
                    links[left], links[right - 1] = links[right - 1], links[left]
                links[first], links[second], changed = heads, tails, True
    return changed
