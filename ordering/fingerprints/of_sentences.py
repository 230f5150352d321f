"""Fingerprints made of whole sentences."""

from itertools import accumulate, pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ordering.arrays import Integers
from ordering.similarity.shingles import folded, hash_of, word_hashes
from ordering.text.sentences import sentences as split
from ordering.text.tokens import tokenize

WINDOW = 2  # sentences
BLOCK_MODULUS = 3


def sentences(texts: list[str]) -> list[Integers]:
    return [np.unique(hashes) for hashes in _in_order(texts)]


def overlapping_windows(texts: list[str]) -> list[Integers]:
    return [
        np.unique(folded(sliding_window_view(hashes, min(WINDOW, len(hashes))))) if len(hashes) else hashes
        for hashes in _in_order(texts)
    ]


def separate_windows(texts: list[str]) -> list[Integers]:
    return [_of_parts(hashes, np.arange(WINDOW, len(hashes), WINDOW)) for hashes in _in_order(texts)]


def blocks(texts: list[str]) -> list[Integers]:
    """A block ends at a sentence whose hash is 0 modulo BLOCK_MODULUS, so an insertion changes one block only."""
    return [_of_parts(hashes, np.flatnonzero(hashes % BLOCK_MODULUS == 0) + 1) for hashes in _in_order(texts)]


def _of_parts(hashes: Integers, cuts: Integers) -> Integers:
    return np.unique(np.array([hash_of(part) for part in np.split(hashes, cuts) if len(part)], np.int64))


def _in_order(texts: list[str]) -> list[Integers]:
    """For each text, a hash of each sentence that has a word."""
    wordings = [[text[start:end] for start, end, _ in split(text)] for text in texts]
    tokens = tokenize(wording for of_text in wordings for wording in of_text)
    words = tokens.split(word_hashes(tokens))
    return [
        np.array([hash_of(sentence) for sentence in words[start:end] if len(sentence)], np.int64)
        for start, end in pairwise([0, *accumulate(map(len, wordings))])
    ]
