"""Finding the stories in an order: runs of texts that tell one event."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Floats, Integers, cell_rows, row_sums, with_values
from ordering.segments import best_stretches
from ordering.similarity.products import products

LEAST_MEAN_LINK = 0.05
CLEAR_LINK = 0.12


def find_stories(events: csr_array, order: Integers) -> Integers:
    """A story number per text, rising along the order."""
    # Where few texts have a clear partner, a faint link is more likely chance than a shared event.
    partnered = len(np.unique(cell_rows(events)[events.data > CLEAR_LINK])) / len(order)
    return best_stretches(events, order, np.ones(len(order)), LEAST_MEAN_LINK / min(1, partnered + 0.05) ** 0.5)


def informativeness(events: csr_array, vectors: csr_array, stories: Integers) -> Floats:
    """How much of the rest of its story each text tells. A round-up tells much, but its links to them are weak."""
    within = with_values(events, np.maximum(events.data, 0) * (stories[cell_rows(events)] == stories[events.indices]))
    told = products(within, with_values(vectors, np.ones(vectors.nnz)), with_values(vectors, vectors.data**2))
    return row_sums(within, told * np.sqrt(within.data))
