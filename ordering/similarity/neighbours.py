"""Finding the nearest texts. Their sparse graph stands in for the full matrix of similarities."""

import numpy as np
from scipy.sparse import csr_array, vstack

from ordering.arrays import Flags, Floats, Integers, Rows, cell_rows, rows_of, with_values
from ordering.compiled import compiled
from ordering.similarity.products import CELLS_AT_ONCE, products

# A text meets others through its rarest terms, and stops after this many meetings. That keeps the search linear.
MOST_MEETINGS = 4000
GRADES = 255


def nearest_by_terms(vectors: csr_array, count: int) -> csr_array:
    """Row i holds the cosines between text i and at most `count` near ones."""
    by_term = vectors.T.tocsr()
    rarest_first = np.argsort(np.diff(by_term.indptr), kind="stable")
    by_term = by_term[rarest_first]
    met, cut_short = _meet(rows_of(by_term.T.tocsr()), rows_of(by_term), count, MOST_MEETINGS)
    graph = csr_array(met[::-1], shape=(vectors.shape[0],) * 2)
    partial = cut_short[cell_rows(graph)]
    graph.data[partial] = products(with_values(graph, partial), vectors, vectors)
    return graph


def nearest_by_points(points: Floats, count: int) -> csr_array:
    """The same for dense unit vectors."""
    step = max(1, CELLS_AT_ONCE // len(points))
    blocks = [
        nearest_in(points[start : start + step] @ points.T, count, start) for start in range(0, len(points), step)
    ]
    return vstack(blocks, format="csr")


def nearest_in(similarities: Floats, count: int, first: int = 0) -> csr_array:
    """The same for rows of the full matrix, which begin with the row of text `first`."""
    rows, count = np.arange(len(similarities)), min(count, similarities.shape[1])
    others = np.maximum(similarities, 0)
    others[rows, rows + first] = 0
    nearest = np.argpartition(others, -count, axis=1)[:, -count:]
    cells = (np.take_along_axis(others, nearest, axis=1).ravel(), nearest.ravel(), np.arange(len(rows) + 1) * count)
    return with_values(csr_array(cells, shape=others.shape), cells[0])


@compiled
def _meet(by_text: Rows, by_term: Rows, count: int, most_meetings: int) -> tuple[Rows, Flags]:
    """Also says which texts did not meet all others, and so have only a part of each cosine."""
    (starts, terms, weights), (term_starts, holders, held) = by_text, by_term
    size = len(starts) - 1
    bounds, nearest, scores = (
        np.zeros(size + 1, np.int32),
        np.empty(size * count, np.int32),
        np.empty(size * count, np.float32),
    )
    score, met = np.zeros(size, np.float32), np.empty(size + 1, np.int32)
    passed, cut_short = np.zeros(len(term_starts), np.int32), np.zeros(size, np.bool_)
    for text in range(size):
        left, found = most_meetings, 0
        for cell in range(starts[text], starts[text + 1]):
            term = terms[cell]
            first, last = term_starts[term], term_starts[term + 1]
            # If not all of a term's texts fit, those around this one are met, so that no few are met by all.
            first = max(first, min(first + passed[term] - left // 2, last - left))
            last = min(last, first + left)
            left -= last - first
            passed[term] += 1
            for at in range(np.uint32(first), np.uint32(last)):
                other = np.uint32(holders[at])
                met[found] = other
                found += score[other] == 0
                score[other] += weights[cell] * held[at]
        score[text], cut_short[text] = 0, left == 0
        bounds[text + 1] = _take_best(score, met[:found], count, nearest, scores, bounds[text])
    return (bounds, nearest[: bounds[size]], scores[: bounds[size]]), cut_short


@compiled
def _take_best(score: Floats, met: Integers, count: int, nearest: Integers, scores: Floats, end: int) -> int:
    """Append the best of those met, and clear their scores. A histogram finds the cut faster than a heap would."""
    grades, tally = np.empty(len(met), np.uint32), np.zeros(GRADES + 1, np.int32)
    for at in range(len(met)):
        grades[at] = min(np.sqrt(score[np.uint32(met[at])]) * GRADES, GRADES)
        tally[grades[at]] += 1
    cut = GRADES
    while cut > 0 and tally[cut] < count:
        cut, count = cut - 1, count - tally[cut]
    for at in range(len(met)):
        other = np.uint32(met[at])
        if grades[at] >= cut and score[other] > 0 and (grades[at] > cut or count > 0):
            nearest[end], scores[end], end = other, score[other], end + 1
            count -= grades[at] == cut
        score[other] = 0
    return end
