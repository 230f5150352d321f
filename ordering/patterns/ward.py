"""Ward's clustering of wordings, and the paper's three rules for stopping it."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from ordering.arrays import Floats
from ordering.linkage import clusters
from ordering.patterns.wordings import Group, grouped, joined, size_of

MOST_IN_TREE = 5000  # distinct wordings; the table of distances grows with their square


class TooManyMessages(ValueError):
    pass


@dataclass(frozen=True)
class Stop:
    """Merging stops as soon as one of the given rules says so."""

    distance: float | None = None  # the next two clusters are further apart than this
    jump: float | None = None  # the distance grows by more than this in one step
    clusters: int | None = None  # this many are left

    def merges(self, distances: Floats) -> int:
        """How many of the merges are made."""
        refused = np.zeros(len(distances) + 1, bool)
        refused[-1] = True
        if self.distance is not None:
            refused[:-1] |= distances > self.distance
        if self.jump is not None:
            refused[:-1] |= np.diff(distances, prepend=0) > self.jump
        if self.clusters is not None:
            refused[max(0, len(refused) - self.clusters) :] = True
        return int(refused.argmax())


def ward_tree(features: Sequence[Collection[Hashable]], unit_length: bool = False) -> Floats:
    """SciPy's linkage matrix for binary vectors."""
    if len(features) < 2:
        return np.empty((0, 4))
    shared = Counter(feature for own in features for feature in own)
    columns = {feature: at for at, feature in enumerate(name for name, count in shared.items() if count > 1)}
    vectors = np.zeros((len(features), len(columns)), np.float32)
    for row, own in enumerate(features):
        vectors[row, [columns[feature] for feature in own if feature in columns]] = 1
    products, lengths = (vectors @ vectors.T).astype(np.float64), np.array([len(own) for own in features], np.float64)
    if unit_length:
        products, lengths = products / np.sqrt(np.outer(lengths, lengths)), np.ones(len(lengths))
    squares = np.maximum(0, lengths[:, None] + lengths - 2 * products)
    return np.asarray(linkage(np.sqrt(squareform(squares, checks=False)), "ward"))


def ward_groups(groups: list[Group], min_count: int, stop: Stop) -> list[Group]:
    """The paper's clusters, on frequent (word, position) features. Messages with equal features count once."""
    counts: Counter[tuple[int, str]] = Counter()
    for group in groups:
        counts.update(dict.fromkeys(enumerate(group[0].words), size_of(group)))

    def frequent(group: Group) -> tuple[tuple[int, str], ...]:
        return tuple(feature for feature in enumerate(group[0].words) if counts[feature] >= min_count)

    points = [joined(alike) for alike in grouped(groups, frequent)]
    if len(points) > MOST_IN_TREE:
        raise TooManyMessages(f"Ward's method takes at most {MOST_IN_TREE} different messages, not {len(points)}")
    tree = ward_tree([frequent(point) for point in points])
    made = tree[: stop.merges(tree[:, 2]), :2]
    pairs = [(child, len(points) + step) for step, children in enumerate(made) for child in children]
    numbers = clusters(2 * len(points), pairs)
    return [joined(points[at] for at in members) for members in grouped(range(len(points)), numbers.__getitem__)]
