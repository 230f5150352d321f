"""How alike two fingerprints are. A fingerprint is a set of 64-bit hashes; an empty one is like nothing."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ordering.arrays import Integers

# The number of shared hashes and the two sets' sizes, as numbers or as arrays -> their similarity.
Formula: TypeAlias = Callable[[Any, Any, Any], Any]

FORMULAS: dict[str, Formula] = {
    "jaccard": lambda shared, one, other: shared / np.maximum(one + other - shared, 1),
    "containment": lambda shared, one, other: shared / np.maximum(one, 1),
    "cosine": lambda shared, one, other: shared / np.maximum(np.sqrt(one * other), 1),
}


def jaccard(one: Integers, other: Integers) -> float:
    return _measure("jaccard", one, other)


def containment(one: Integers, other: Integers) -> float:
    """The share of `one` that is in `other`."""
    return _measure("containment", one, other)


def cosine(one: Integers, other: Integers) -> float:
    return _measure("cosine", one, other)


def hamming(one: Integers, other: Integers) -> int:
    """The number of bits in which two SimHashes differ."""
    return int(differing_bits(one, other).sum())


def differing_bits(one: Integers, other: Integers) -> Integers:
    return np.asarray(np.bitwise_count((one ^ other).view(np.uint64)))


def _measure(name: str, one: Integers, other: Integers) -> float:
    return float(FORMULAS[name](len(np.intersect1d(one, other)), len(one), len(other)))
