"""Fingerprints made of short runs of words or letters."""

from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ordering.arrays import Integers
from ordering.similarity.shingles import folded, mixed, shingle_sets
from ordering.text.tokens import tokenize

SHINGLE_WORDS = 3
MODULUS = 8
SMALLEST = 32
GROUPS, GROUP_SIZE = 6, 14  # Broder's sizes
GRAM_LETTERS, WINDOW = 16, 12


def shingles(texts: list[str]) -> list[Integers]:
    return shingle_sets(tokenize(texts), SHINGLE_WORDS)


def modulo(texts: list[str]) -> list[Integers]:
    return [hashes[hashes % MODULUS == 0] for hashes in shingles(texts)]


def minhash(texts: list[str]) -> list[Integers]:
    return [hashes[:SMALLEST] for hashes in shingles(texts)]


def megashingles(texts: list[str]) -> list[Integers]:
    """The least shingle under each of 84 hash functions; those hashed in six groups; and each pair of groups hashed."""
    salts, pairs = mixed(np.arange(1, GROUPS * GROUP_SIZE + 1)), list(combinations(range(GROUPS), 2))

    def of(hashes: Integers) -> Integers:
        least = np.array([mixed(hashes ^ salt).min() for salt in salts])
        return np.unique(folded(folded(least.reshape(GROUPS, GROUP_SIZE))[np.array(pairs)]))

    return [of(hashes) if len(hashes) else hashes for hashes in shingles(texts)]


def winnowing(texts: list[str]) -> list[Integers]:
    """The least hash in each window of letter runs. Texts that share GRAM_LETTERS + WINDOW - 1 letters share one."""

    def of(joined: str) -> Integers:
        letters = np.frombuffer(joined.encode("utf-32-le"), "<u4").astype(np.int64)
        if not len(letters):
            return letters
        grams = folded(sliding_window_view(letters, min(GRAM_LETTERS, len(letters))))
        return np.unique(sliding_window_view(grams, min(WINDOW, len(grams))).min(axis=1))

    tokens = tokenize(texts)
    return [of("".join([tokens.vocabulary[word] for word in ids.tolist()])) for ids in tokens.split(tokens.ids)]
