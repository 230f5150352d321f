"""NN: from the first text, always step to the nearest unused one."""

import numpy as np

from ordering.arrays import Floats, Integers


def order(similarity: Floats, random: np.random.Generator) -> Integers:
    path, unused = np.zeros(len(similarity), np.int64), np.ones(len(similarity), bool)
    for step in range(1, len(path)):
        unused[path[step - 1]] = False
        path[step] = np.where(unused, similarity[path[step - 1]], -np.inf).argmax()
    return path
