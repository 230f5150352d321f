"""Texts as sets of hashed runs of words."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Floats, Integers
from ordering.similarity.products import all_products
from ordering.text.tokens import Tokens

MIXER = np.int64(0x2545F4914F6CDD1D)


def shingles(tokens: Tokens, length: int = 3) -> Integers:
    """For each token, a hash of the run of `length` words that ends in it. A text's first runs are shorter."""
    place = _places(tokens)
    hashes = np.zeros(len(tokens.ids), dtype=np.int64)
    for back in range(length):
        # Products wrap around on purpose.
        hashes = (hashes + np.where(place >= back, np.roll(tokens.ids, back) + 1, 0)) * MIXER
        hashes ^= hashes >> 29
    return hashes


def containments(tokens: Tokens, length: int) -> Floats:
    """For each two texts, the share of the smaller one's runs that the other has. A very short text is one run."""
    whole = _places(tokens) >= np.minimum(length, np.diff(tokens.bounds))[tokens.owners] - 1
    distinct, columns = np.unique(shingles(tokens, length)[whole], return_inverse=True)
    size = len(tokens.bounds) - 1
    sets = csr_array((np.ones(len(columns), np.float32), (tokens.owners[whole], columns)), shape=(size, len(distinct)))
    sets.data[:] = 1
    sizes = np.maximum(np.diff(sets.indptr), 1).astype(np.float32)
    return np.asarray(all_products(sets) / np.minimum(sizes[:, None], sizes))


def _places(tokens: Tokens) -> Integers:
    return np.arange(len(tokens.ids)) - tokens.bounds[tokens.owners]
