"""Finding the stories in an order: runs of texts that tell one event."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import TINY, Floats, Integers, best_of_each, cell_rows, per_cell, row_sums, shares, with_values
from ordering.segments import best_stretches
from ordering.similarity.products import products
from ordering.text.terms import Terms

LEAST_MEAN_LINK = 0.05
CLEAR_LINK = 0.12


def find_stories(events: csr_array, order: Integers) -> Integers:
    """A story number per text, rising along the order."""
    # Where few texts have a clear partner, a faint link is more likely chance than a shared event.
    partnered = len(np.unique(cell_rows(events)[events.data > CLEAR_LINK])) / len(order)
    return best_stretches(events, order, np.ones(len(order)), LEAST_MEAN_LINK / min(1, partnered + 0.05) ** 0.5)


def find_leads(events: csr_array, terms: Terms, vectors: csr_array, stories: Integers, weights: Floats) -> Integers:
    """Each story's most informative text: it tells much of every other, and they all speak of its headline."""
    within = with_values(events, (events.data > 0) & (per_cell(events, stories) == stories[events.indices]))
    present, squares = with_values(vectors, np.ones(vectors.nnz)), vectors.data**2
    told = products(within, present, with_values(vectors, squares))
    echoed = products(within, shares(with_values(vectors, vectors.data * (terms.in_headline > 0))), present)
    # The roots keep one near twin from outweighing the rest of the story.
    merit = row_sums(within, np.sqrt(told) * (1 + echoed) * np.sqrt(weights[within.indices]))
    return best_of_each(stories, (merit + TINY) * np.sqrt(weights))
