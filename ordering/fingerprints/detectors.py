"""The registry of fingerprints, each with the measure and the threshold that make it a detector."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Integers, number_by_appearance
from ordering.fingerprints import of_sentences, of_shingles, of_texts
from ordering.fingerprints.measures import FORMULAS, differing_bits
from ordering.inputs import checked_texts
from ordering.linkage import clusters
from ordering.similarity.products import CELLS_AT_ONCE
from ordering.similarity.shingles import as_matrix

ANY = 1e-9


class Detector(NamedTuple):
    make: Callable[[list[str]], list[Integers]]
    measure: str
    threshold: float  # the least similarity, or the greatest Hamming distance


DETECTORS = {
    "shingles": Detector(of_shingles.shingles, "containment", 0.6),
    "modulo": Detector(of_shingles.modulo, "containment", 0.6),
    "minhash": Detector(of_shingles.minhash, "jaccard", 0.4),
    "megashingles": Detector(of_shingles.megashingles, "jaccard", ANY),
    "sentences": Detector(of_sentences.sentences, "containment", 0.6),
    "windows": Detector(of_sentences.overlapping_windows, "containment", 0.5),
    "separate-windows": Detector(of_sentences.separate_windows, "containment", 0.5),
    "blocks": Detector(of_sentences.blocks, "containment", 0.5),
    "whole": Detector(of_texts.whole_text, "jaccard", ANY),
    "winnowing": Detector(of_shingles.winnowing, "cosine", 0.5),
    "simhash": Detector(of_texts.simhash, "hamming", 3),
    "imatch": Detector(of_texts.imatch, "jaccard", ANY),
}


def fingerprints(texts: Iterable[str], kind: str) -> list[Integers]:
    """A sorted set of 64-bit hashes per text. They are the same in every process and on every computer."""
    if kind not in DETECTORS:
        raise ValueError(f"unknown fingerprint {kind!r}; choose from: {', '.join(DETECTORS)}")
    return DETECTORS[kind].make(checked_texts(texts))


def detect_copies(texts: Iterable[str], kind: str) -> list[int]:
    """A group number per text. Every pair is compared, and pairs that pass the threshold are chained."""
    sets = fingerprints(texts, kind)
    groups = np.arange(len(sets))
    for pairs in _alike(sets, DETECTORS[kind]):
        groups = clusters(len(sets), groups[pairs])[groups]
    return list(number_by_appearance(groups).tolist())


def _alike(sets: list[Integers], detector: Detector) -> Iterator[Integers]:
    """Pairs of texts, some at a time."""
    filled = np.flatnonzero([len(hashes) for hashes in sets])
    step = max(1, CELLS_AT_ONCE // max(len(filled), 1))
    starts = range(0, len(filled), step)
    if detector.measure == "hamming":
        hashes = np.array([sets[text][0] for text in filled])
        for start in starts:
            near = differing_bits(hashes[start : start + step, None], hashes) <= detector.threshold
            yield filled[np.argwhere(near) + np.array([start, 0])]
        return
    matrix = as_matrix([sets[text] for text in filled])
    sizes, columns = np.diff(matrix.indptr).astype(np.int64), csr_array(matrix.T)
    for start in starts:
        shared = (matrix[start : start + step] @ columns).tocoo()
        pairs = np.stack([shared.row + start, shared.col], axis=1)
        yield filled[pairs[FORMULAS[detector.measure](shared.data, *sizes[pairs].T) >= detector.threshold]]
