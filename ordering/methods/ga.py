"""GA: a population of orders under crossover, mutation and selection. Fitness is the neighbours' summed similarity."""

import numpy as np

from ordering.arrays import Floats, Integers
from ordering.compiled import compiled

POPULATION = 30
CHILDREN_PER_TEXT = 400
MOST_GENES = 200_000_000  # in all children together, which bounds the time


def order(similarity: Floats, random: np.random.Generator) -> Integers:
    size = len(similarity)
    population = random.permuted(np.tile(np.arange(size), (POPULATION, 1)), axis=1)
    fitness = similarity[population[:, :-1], population[:, 1:]].sum(axis=1, dtype=np.float64)
    children = min(CHILDREN_PER_TEXT * size, MOST_GENES // size)
    parents = random.integers(POPULATION, size=(children, 2, 2))
    cuts = np.sort(random.integers(size + 1, size=(children, 2, 2)))
    _evolve(population, fitness, parents, cuts, similarity)
    return np.asarray(population[fitness.argmax()])


@compiled
def _evolve(population: Integers, fitness: Floats, parents: Integers, cuts: Integers, similarity: Floats) -> None:
    """Each parent is the fitter of two. A child replaces its first parent if it is fitter."""
    size = population.shape[1]
    child, inherited = np.empty(size + 1, np.int64), np.full(size, -1)
    for birth in range(len(parents)):
        mother = parents[birth, 0, int(fitness[parents[birth, 0, 1]] > fitness[parents[birth, 0, 0]])]
        father = parents[birth, 1, int(fitness[parents[birth, 1, 1]] > fitness[parents[birth, 1, 0]])]
        # Order crossover: a stretch of the father, and around it the other texts in the mother's order.
        start, end = cuts[birth, 0, 0], cuts[birth, 0, 1]
        for at in range(start, end):
            child[at], inherited[population[father, at]] = population[father, at], birth
        at = 0
        for text in population[mother]:
            at = end if at == start else at
            child[at] = text
            at += inherited[text] != birth
        # Mutation turns a stretch round.
        for step in range((cuts[birth, 1, 1] - cuts[birth, 1, 0]) // 2):
            left, right = cuts[birth, 1, 0] + step, cuts[birth, 1, 1] - 1 - step
            child[left], child[right] = child[right], child[left]
        total = 0.0
        for at in range(size - 1):
            total += similarity[child[at], child[at + 1]]
        if total > fitness[mother]:
            fitness[mother] = total
            for at in range(size):
                population[mother, at] = child[at]
