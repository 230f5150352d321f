"""The registry of ordering methods."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ordering.arrays import Floats, Integers
from ordering.methods import auto, ga, hier, kohonen, nn, ppp, rank, spectral, two_opt, two_opt_tail
from ordering.similarity.models import Lexical

# A model of the texts and a seed -> their order.
Method: TypeAlias = Callable[[Lexical, int], Integers]


def on_matrix(order: Callable[[Floats, np.random.Generator], Integers]) -> Method:
    """The paper's methods see only the matrix of similarities, and need at least two texts."""

    def method(model: Lexical, seed: int) -> Integers:
        return order(model.matrix, np.random.default_rng(seed)) if len(model.texts) > 1 else np.zeros(1, np.int64)

    return method


METHODS: dict[str, Method] = {
    "auto": auto.order,
    "nn": on_matrix(nn.order),
    "2opt": on_matrix(two_opt.order),
    "2opt-tail": on_matrix(two_opt_tail.order),
    "ppp": on_matrix(ppp.order),
    "ga": on_matrix(ga.order),
    "hier": on_matrix(hier.order),
    "rank": on_matrix(rank.order),
    "kohonen": on_matrix(kohonen.order),
    "spectral": on_matrix(spectral.order),
}
