"""Cutting an order into themes, and naming them."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import TINY, Integers, row_sums, shares, with_values
from ordering.graphs import between_groups, both_ways, strongest
from ordering.segments import best_stretches
from ordering.text.terms import Terms

NAME_WORDS = 3
LONGEST_NAME_WORD = 30


def find_themes(closest: csr_array, stories: Integers) -> Integers:
    """A theme number per text, for stories that are numbered along the order.

    The cut has the greatest modularity: its runs of stories hold more links than a random graph would give them.
    """
    links = between_groups(both_ways(shares(with_values(closest, closest.data**2))), stories)
    degrees = row_sums(links, links.data)
    # A story with no link at all would cost nothing, and slip into any theme.
    themes = best_stretches(links, np.arange(len(degrees)), degrees + 0.01, 1 / (float(degrees.sum()) + TINY))
    return themes[stories]


def name_themes(terms: Terms, vectors: csr_array, themes: Integers) -> list[str]:
    """For each theme, the words that weigh much in many of its texts, and little elsewhere."""
    members = csr_array((np.ones(len(themes), np.float32), np.argsort(themes), np.r_[0, np.bincount(themes).cumsum()]))
    # The root favours a word of many texts over the favourite of one.
    weights = members @ with_values(vectors, np.sqrt(vectors.data))
    own = weights.data / np.bincount(weights.indices, weights.data)[weights.indices]
    lengths = terms.spelled_at[:, 1] - terms.spelled_at[:, 0]
    fit = ~terms.is_figure & (lengths > 1) & (lengths <= LONGEST_NAME_WORD)
    best = strongest(with_values(weights, weights.data * np.sqrt(own) * fit[weights.indices]), NAME_WORDS)
    words = terms.spell(best.indices)
    return [", ".join(words[start:end]) for start, end in pairwise(best.indptr.tolist())]
