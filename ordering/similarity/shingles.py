"""Texts as sets of hashed runs of words. A hash depends on nothing but the words."""

from hashlib import blake2b

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Floats, Integers
from ordering.similarity.products import all_products
from ordering.text.tokens import Tokens

MIXER = np.int64(0x2545F4914F6CDD1D)


def word_hashes(tokens: Tokens) -> Integers:
    """A hash for each token."""
    digests = b"".join([blake2b(word.encode(), digest_size=8).digest() for word in tokens.vocabulary])
    return np.frombuffer(digests, "<i8")[tokens.ids]


def hash_of(hashes: Integers) -> int:
    return int.from_bytes(blake2b(hashes.astype("<i8").tobytes(), digest_size=8).digest(), signed=True)


def mixed(hashes: Integers) -> Integers:
    """Scatter the bits. The product wraps around on purpose."""
    product = hashes * MIXER
    return product ^ (product >> 29 & 2**35 - 1)


def folded(rows: Integers) -> Integers:
    """A hash for each row of hashes."""
    hashes = np.zeros(len(rows), np.int64)
    for column in rows.T:
        hashes = mixed(hashes + column)
    return hashes


def shingle_sets(tokens: Tokens, length: int) -> list[Integers]:
    """For each text, the sorted hashes of its runs of `length` words. A shorter text is one run."""
    words, owners = word_hashes(tokens), tokens.owners
    place = np.arange(len(words)) - tokens.bounds[owners]
    hashes = folded(np.stack([np.where(place >= back, np.roll(words, back), 0) for back in range(length)]).T)
    return [np.unique(own[min(length, len(own)) - 1 :]) for own in tokens.split(hashes)]


def as_matrix(sets: list[Integers]) -> csr_array:
    """A row per set, with a 1 for each member."""
    distinct, columns = np.unique(np.concatenate([np.zeros(0, np.int64), *sets]), return_inverse=True)
    starts = np.cumsum([0, *map(len, sets)])
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(sets), len(distinct)))


def containments(tokens: Tokens, length: int) -> Floats:
    """For each two texts, the share of the smaller one's runs that the other has."""
    sets = as_matrix(shingle_sets(tokens, length))
    sizes = np.maximum(np.diff(sets.indptr), 1).astype(np.float32)
    return np.asarray(all_products(sets) / np.minimum(sizes[:, None], sizes))
