"""Texts as unit vectors of weighted terms."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import unit_rows
from ordering.text.terms import Terms

# A few texts cannot show that a word is common: in a rubric on one event, all of them name it.
# So rarity is judged as if there were this many, and the others lacked the word.
FEWEST_TEXTS = 80


def lexical_vectors(terms: Terms) -> csr_array:
    """Sublinear TF-IDF with the headline counted twice. A term that texts repeat once they use it weighs more."""
    counts = terms.counts
    weights = np.log1p(2 * (counts.data + terms.in_headline), dtype=np.float32)
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = 1 + np.log((max(counts.shape[0], FEWEST_TEXTS) + 1) / (holders + 0.5))
    usual = weights.sum() / max(len(weights), 1)
    repetition = (np.bincount(counts.indices, weights, counts.shape[1]) + usual) / (holders + 1)
    return unit_rows(counts, weights * (rarity * np.sqrt(repetition)).astype(np.float32)[counts.indices])


def classic_vectors(terms: Terms) -> csr_array:
    """The paper's weights: `f * log(n / n_j)`."""
    counts = terms.counts
    return unit_rows(counts, counts.data * np.log(counts.shape[0] / np.bincount(counts.indices)[counts.indices]))


def shared_only(vectors: csr_array) -> csr_array:
    """Without the terms of a single text, which say nothing about what it is near."""
    shared = np.bincount(vectors.indices) > 1
    kept = unit_rows(vectors, vectors.data * shared[vectors.indices])
    columns = (np.cumsum(shared, dtype=np.int32) - 1)[kept.indices]
    return csr_array((kept.data, columns, kept.indptr), shape=(vectors.shape[0], shared.sum()))
