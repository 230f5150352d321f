"""Running several methods and models on the same draws of texts."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ordering.arrangement import arrange_model
from ordering.arrays import Floats, Integers
from ordering.choices import AUTO
from ordering.inputs import distinct_sorted
from ordering.methods import METHODS
from ordering.similarity.models import build_model

WARM_UP_TEXTS = 8


@dataclass(frozen=True)
class Trial:
    """One method on one model and one draw. Its order is the one that `arrange` gives for the drawn texts."""

    draw: int
    model: str
    method: str
    drawn: Integers  # indexes of the texts
    order: Integers  # a permutation of the draw
    seconds: float  # once the similarities are known, as in the paper
    matrix: Floats  # of the drawn texts
    matrix_seconds: float

    def heat_map(self, most_cells: int) -> Floats:
        """The mean similarity between each two stretches of the order, without each text's likeness to itself."""
        size = len(self.order)
        stretch = np.argsort(self.order) * min(most_cells, size) // size
        members = csr_array((np.ones(size, np.float32), (stretch, np.arange(size))))
        sums = members @ (members @ self.matrix).T - np.diag(members @ self.matrix.diagonal())
        counts = np.bincount(stretch)
        return np.asarray(sums / np.maximum(np.outer(counts, counts) - np.diag(counts), 1))


def run_trials(
    texts: list[str],
    titles: list[str],
    methods: Sequence[str],
    models: Sequence[str],
    draws: int,
    size: int,
    embeddings: Floats | None = None,
) -> Iterator[Trial]:
    """Each draw is `size` shuffled texts. Its number seeds both the shuffle and the methods."""
    # Loading compiled code must not count towards a method's time.
    for model in models:
        list(_trials(texts, titles, methods, model, 0, min(size, WARM_UP_TEXTS), embeddings))
    for draw in range(draws):
        for model in models:
            yield from _trials(texts, titles, methods, model, draw, size, embeddings)


def draw_of(count: int, size: int, draw: int) -> Integers:
    return np.random.default_rng(draw).permutation(count)[:size]


def _trials(
    texts: list[str], titles: list[str], methods: Sequence[str], name: str, draw: int, size: int, points: Floats | None
) -> Iterator[Trial]:
    drawn = draw_of(len(texts), size, draw)
    started = time.perf_counter()
    model = build_model(name, texts, titles, points, drawn.tolist())
    matrix, matrix_seconds = model.matrix, time.perf_counter() - started
    for method in methods:
        if method == AUTO:
            kept, stand_ins = distinct_sorted(list(model.texts), list(model.titles))
            distinct = build_model(name, texts, titles, points, drawn[kept].tolist())
            _ = distinct.graph
            started = time.perf_counter()
            order = np.array(arrange_model(distinct, stand_ins, AUTO, draw, np.ones(size)).order)
        else:
            started = time.perf_counter()
            order = METHODS[method](model, draw)
        yield Trial(draw, name, method, drawn, order, time.perf_counter() - started, matrix, matrix_seconds)
