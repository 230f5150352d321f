"""The array types that the algorithms pass to each other."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.floating[Any]]


def number_by_appearance(groups: Integers) -> Integers:
    """Rename groups 0, 1, 2... in the order they first appear."""
    _, first, codes = np.unique(groups, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[codes]
