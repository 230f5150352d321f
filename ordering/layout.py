"""From a tree of clusters to a line."""

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Integers, Rows, rows_of
from ordering.compiled import compiled

MOST_PASSES = 3
TURN_FIRST, TURN_SECOND, SWAP = 1, 2, 4


def lay_out(merges: Integers, springs: csr_array) -> Integers:
    """An order in which every cluster is contiguous, and `sum(spring * distance²)` is small.

    Top down, in a few passes, each cluster takes the best of the eight ways to swap and turn its two parts.
    """
    merges = np.ascontiguousarray(merges, np.int64)
    place, sizes = _first_places(merges, springs.shape[0])
    order, first = np.argsort(place), place.copy()
    for _ in range(MOST_PASSES):
        if not _improve(order, place, first.copy(), merges, sizes, rows_of(springs)):
            break
    return order


@compiled
def _first_places(merges: Integers, size: int) -> tuple[Integers, Integers]:
    """Places that put each kept part before the absorbed one, and the sizes of both parts at each merge."""
    count, sizes = np.ones(size, np.int64), np.empty((len(merges), 2), np.int64)
    for merge in range(len(merges)):
        kept, absorbed = merges[merge, 0], merges[merge, 1]
        sizes[merge, 0], sizes[merge, 1] = count[kept], count[absorbed]
        count[kept], count[absorbed] = count[kept] + count[absorbed], 0
    place, used = np.empty(size, np.int64), 0
    for node in range(size):
        place[node], used = used, used + count[node]
    for merge in range(len(merges) - 1, -1, -1):
        place[merges[merge, 1]] = place[merges[merge, 0]] + sizes[merge, 0]
    return place, sizes


@compiled
def _improve(
    order: Integers, place: Integers, starts: Integers, merges: Integers, sizes: Integers, springs: Rows
) -> bool:
    """One pass from the roots down. `starts` says where the cluster that a node names begins."""
    changed = False
    for merge in range(len(merges) - 1, -1, -1):
        side = int(place[merges[merge, 0]] > place[merges[merge, 1]])
        first, second = merges[merge, side], merges[merge, 1 - side]
        start = starts[merges[merge, 0]]
        middle = start + sizes[merge, side]
        end = middle + sizes[merge, 1 - side]
        way = _best_way(order, place, springs, start, middle, end)
        changed |= way != 0
        # Turning the whole swaps its parts, and turns each of them too.
        swap = way & SWAP != 0
        if (way & TURN_FIRST != 0) != swap:
            _turn(order, place, start, middle)
        if (way & TURN_SECOND != 0) != swap:
            _turn(order, place, middle, end)
        if swap:
            _turn(order, place, start, end)
        starts[first], starts[second] = (start + end - middle, start) if swap else (start, middle)
    return changed


@compiled
def _best_way(order: Integers, place: Integers, springs: Rows, start: int, middle: int, end: int) -> int:
    # With offsets from each part's centre, a few sums price all eight ways at once.
    first_centre, second_centre = (start + middle - 1) / 2, (middle + end - 1) / 2
    first = _pulls(order, place, springs, start, middle, start, end, second_centre)
    second = _pulls(order, place, springs, middle, end, start, end, first_centre)
    best, least = 0, np.inf
    for way in range(8):
        first_sign, second_sign = -1 if way & TURN_FIRST else 1, -1 if way & TURN_SECOND else 1
        first_at = first_centre + (end - middle if way & SWAP else 0)
        second_at = second_centre - (middle - start if way & SWAP else 0)
        cost = 2 * (first_at - second_at) * (first_sign * first[4] - second_sign * second[4])
        cost -= 2 * first_sign * second_sign * first[5]
        for sums, at, sign in ((first, first_at, first_sign), (second, second_at, second_sign)):
            cost += sums[0] * at**2 + 2 * at * (sign * sums[1] - sums[2]) - 2 * sign * sums[3]
        if way == 0 or cost < least - 1e-9 * abs(least):
            best, least = way, cost
    return best


@compiled
def _pulls(
    order: Integers, place: Integers, springs: Rows, start: int, end: int, low: int, high: int, sibling_centre: float
) -> tuple[float, float, float, float, float, float]:
    """Sums over a part's springs w, at offsets u, to places y outside its cluster or offsets v in its sibling.

    They are: w, wu, wy and wuy for the outside; wu and wuv for the sibling.
    """
    starts, others, strengths = springs
    w = wu = wy = wuy = sibling_wu = sibling_wuv = 0.0
    for at in range(start, end):
        outside = outside_places = across = across_places = 0.0
        for cell in range(np.uint32(starts[order[at]]), np.uint32(starts[order[at] + 1])):
            to = place[np.uint32(others[cell])]
            if to < low or to >= high:
                outside += strengths[cell]
                outside_places += strengths[cell] * to
            elif to < start or to >= end:
                across += strengths[cell]
                across_places += strengths[cell] * (to - sibling_centre)
        u = at - (start + end - 1) / 2
        w, wu, wy, wuy = w + outside, wu + outside * u, wy + outside_places, wuy + outside_places * u
        sibling_wu, sibling_wuv = sibling_wu + across * u, sibling_wuv + across_places * u
    return w, wu, wy, wuy, sibling_wu, sibling_wuv


@compiled
def _turn(order: Integers, place: Integers, start: int, end: int) -> None:
    for step in range((end - start) // 2):
        left, right = start + step, end - 1 - step
        order[left], order[right] = order[right], order[left]
        place[order[left]], place[order[right]] = left, right
