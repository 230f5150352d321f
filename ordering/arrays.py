"""The array types that the algorithms pass to each other, and small operations on them."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ordering.compiled import compiled

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
# A sparse matrix as compiled loops take it: where each row starts, then every cell's column and value.
Rows: TypeAlias = tuple[Integers, Integers, Floats]

Item = TypeVar("Item", bound=np.generic)

TINY = 1e-9


def number_by_appearance(groups: Integers) -> Integers:
    """Rename groups 0, 1, 2... in the order they first appear."""
    _, first, codes = np.unique(groups, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[codes]


def number_runs(values: Integers) -> Integers:
    """A number for each unbroken run of one value."""
    return np.cumsum(np.diff(values, prepend=values[:1]) != 0)


def best_of_each(groups: Integers, merit: Floats) -> Integers:
    """The index of the greatest merit in each group that occurs, in the groups' order."""
    greatest, first = np.full(groups.max(initial=-1) + 1, -np.inf), np.full(groups.max(initial=-1) + 1, len(groups))
    np.maximum.at(greatest, groups, merit.astype(np.float64))
    best = np.flatnonzero(merit == greatest[groups])
    np.minimum.at(first, groups[best], best)
    return first[first < len(groups)]


def rows_of(matrix: csr_array) -> Rows:
    # Always the same types, or each loop would be compiled again for each mix of them.
    return (
        matrix.indptr.astype(np.int32, copy=False),
        matrix.indices.astype(np.int32, copy=False),
        matrix.data.astype(np.float32, copy=False),
    )


def cell_rows(matrix: csr_array) -> Integers:
    """The row of each stored cell."""
    return per_cell(matrix, np.arange(matrix.shape[0]))


def per_cell(matrix: csr_array, by_row: NDArray[Item]) -> NDArray[Item]:
    """For each stored cell, the value of its row."""
    return by_row.repeat(matrix.indptr[1:] - matrix.indptr[:-1])


def row_sums(matrix: csr_array, values: Floats | Flags) -> Floats:
    """Add up a value per stored cell, row by row."""
    return _row_sums(rows_of(matrix)[0], values.astype(np.float32, copy=False))


def with_values(matrix: csr_array, values: Floats | Flags) -> csr_array:
    """The same cells with other values. Cells that become 0 are dropped."""
    starts, columns, _ = rows_of(matrix)
    if (values != 0).all():
        return shaped_like(matrix, (starts, columns.copy(), values.astype(np.float32)))
    return shaped_like(matrix, _without_zeros(starts, columns, values.astype(np.float32)))


def shaped_like(matrix: csr_array, rows: Rows) -> csr_array:
    # The constructor's checks would take a tenth of a small rubric's time.
    result = object.__new__(csr_array)
    vars(result).update(vars(matrix))
    result.indptr, result.indices, result.data = rows
    result.has_sorted_indices = False
    return result


def unit_rows(matrix: csr_array, values: Floats) -> csr_array:
    """The same cells with other values, and each row scaled to length 1."""
    return with_values(matrix, values / per_cell(matrix, np.sqrt(row_sums(matrix, values**2)) + TINY))


def shares(matrix: csr_array) -> csr_array:
    """Each row scaled to a sum of 1."""
    return with_values(matrix, matrix.data / per_cell(matrix, row_sums(matrix, matrix.data) + TINY))


def unit(points: Floats) -> Floats:
    """Dense rows scaled to length 1. A row of rounding errors stays near 0."""
    return np.asarray(points / (np.linalg.norm(points, axis=1, keepdims=True) + 1e-4), dtype=np.float32)


@compiled
def _row_sums(starts: Integers, values: Floats) -> Floats:
    sums = np.zeros(len(starts) - 1, np.float32)
    for row in range(len(sums)):
        for cell in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            sums[row] += values[cell]
    return sums


@compiled
def _without_zeros(starts: Integers, columns: Integers, values: Floats) -> Rows:
    bounds, kept_columns, kept = np.zeros(len(starts), np.int32), np.empty(len(columns), np.int32), np.uint64(0)
    for row in range(len(starts) - 1):
        for cell in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            kept_columns[kept], values[kept] = columns[cell], values[cell]
            kept += np.uint64(values[cell] != 0)
        bounds[row + 1] = kept
    return bounds, kept_columns[: bounds[-1]], values[: bounds[-1]]
