"""A text's weightiest terms in a few bytes, to tell how alike neighbours are without reading the texts again."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import unit_rows
from ordering.graphs import strongest
from ordering.similarity.tfidf import lexical_vectors
from ordering.text.morphology import stem
from ordering.text.terms import count_terms
from ordering.text.words import normalize

TERMS = 64
CELL = np.dtype([("term", "<u2"), ("weight", "u1")])


class Likeness(NamedTuple):
    neighbours: list[float]  # the cosine of each text and the next
    chance: float  # the mean over all pairs


def sketches_of(texts: Sequence[str], titles: Sequence[str]) -> list[bytes]:
    terms = count_terms(texts, titles)
    best = strongest(lexical_vectors(terms), TERMS)
    best = unit_rows(best, best.data)
    used, of_cell = np.unique(best.indices, return_inverse=True)
    cells = np.empty(best.nnz, CELL)
    cells["term"] = np.array([crc32(stem(normalize(word)).encode()) & 0xFFFF for word in terms.spell(used)])[of_cell]
    cells["weight"] = np.rint(255 * best.data)
    return [part.tobytes() for part in np.split(cells, best.indptr[1:-1])][: len(texts)]


def likeness_of(sketches: Sequence[bytes]) -> Likeness:
    """For two or more sketches in reading order."""
    cells, count = np.frombuffer(b"".join(sketches), CELL), len(sketches)
    starts = np.cumsum([0, *map(len, sketches)]) // CELL.itemsize
    vectors = csr_array((cells["weight"] / 255, cells["term"].astype(np.int32), starts), shape=(count, 2**16))
    together = np.bincount(vectors.indices, vectors.data)
    # Not `@`, which wakes BLAS's threads: they would spin on every core after each drop.
    chance = (np.square(together).sum() - np.square(vectors.data).sum()) / (count * (count - 1))
    return Likeness(vectors[:-1].multiply(vectors[1:]).sum(axis=1).tolist(), float(chance))
