"""2OPT-TAIL: 2OPT, with the cycle opened between its least similar neighbours."""

import numpy as np

from ordering.arrays import Floats, Integers
from ordering.methods import two_opt


def order(similarity: Floats, random: np.random.Generator) -> Integers:
    cycle = two_opt.order(similarity, random)
    return np.roll(cycle, -1 - similarity[cycle, np.roll(cycle, -1)].argmin())
