"""PPP: from a random order, swap neighbours while that lowers `sum(distance * similarity)` over all pairs."""

import numpy as np

from ordering.arrays import Floats, Integers
from ordering.compiled import compiled

LEAST_GAIN = 1e-9


def order(similarity: Floats, random: np.random.Generator) -> Integers:
    line = random.permutation(len(similarity))
    _settle(line, similarity)
    return line


@compiled
def _settle(line: Integers, similarity: Floats) -> None:
    lean = np.zeros(len(line))  # a text's similarity to all on its left, less that to all on its right
    for right in range(len(line)):
        for left in range(right):
            lean[line[right]] += similarity[line[right], line[left]]
            lean[line[left]] -= similarity[line[right], line[left]]
    # After a swap only the pair before it can have changed, so one step back is enough.
    at = 0
    while at < len(line) - 1:
        left, right = line[at], line[at + 1]
        between = 2.0 * similarity[left, right]
        if lean[left] - lean[right] + between < -LEAST_GAIN:
            line[at], line[at + 1] = right, left
            lean[left] += between
            lean[right] -= between
            at = max(at - 1, 0)
        else:
            at += 1
