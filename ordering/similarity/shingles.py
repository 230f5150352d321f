"""Texts as sets of hashed three-word runs."""

import numpy as np

from ordering.arrays import Integers
from ordering.text.tokens import Tokens

MIXER = np.int64(0x2545F4914F6CDD1D)


def shingles(tokens: Tokens) -> Integers:
    """For each token, a hash of it and the two before it in its text. Products wrap around on purpose."""
    place = np.arange(len(tokens.ids)) - tokens.bounds[tokens.owners]
    hashes = np.zeros(len(tokens.ids), dtype=np.int64)
    for back in range(3):
        hashes = (hashes + np.where(place >= back, np.roll(tokens.ids, back) + 1, 0)) * MIXER
        hashes ^= hashes >> 29
    return hashes
