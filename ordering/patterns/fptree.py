"""The FP-tree: each message is a path of its words, the most frequent first.

Once the paths are sorted, a node's messages are one run of them, so the runs stand in for linked nodes.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ordering.patterns.wordings import Group, joined, shared_words, size_of


class Node(NamedTuple):
    depth: int
    paths: list[tuple[list[int], Group]]

    @property
    def groups(self) -> list[Group]:
        return [group for _, group in self.paths]

    def children(self) -> list["Node"]:
        """The paths that end here come first, as a child with a depth of 0."""
        runs = groupby(self.paths, lambda path: path[0][self.depth : self.depth + 1])
        return [Node(self.depth + 1 if word else 0, list(paths)) for word, paths in runs]


def root_of(groups: list[Group], weights: list[int], min_count: int) -> Node:
    counts: Counter[str] = Counter()
    words = [shared_words(group) for group in groups]
    for own, weight in zip(words, weights, strict=True):
        counts.update(dict.fromkeys(own, weight))
    ranks = {word: rank for rank, (word, count) in enumerate(counts.most_common()) if count >= min_count}
    paths = [sorted({ranks[word] for word in own if word in ranks}) for own in words]
    return Node(0, sorted(zip(paths, groups, strict=True), key=lambda path: path[0]))


def frequent_groups(groups: list[Group], min_count: int) -> Iterator[list[Group]]:
    """The paper's groups: the nodes with at least `min_count` messages and no such child."""
    waiting = [root_of(groups, [size_of(group) for group in groups], min_count)]
    while waiting:
        node = waiting.pop()
        heavy = [child for child in node.children() if child.depth and size_of(joined(child.groups)) >= min_count]
        waiting += heavy
        if node.depth and not heavy:
            yield node.groups


def blocks(groups: list[Group], most: int) -> Iterator[list[Group]]:
    """Every group, in blocks of at most `most`. A node is cut only if it is too large for one."""
    waiting, block = [root_of(groups, [1] * len(groups), 2)], list[Group]()
    while waiting:
        node = waiting.pop()
        if len(node.paths) > most:
            children = node.children()
            if children[0].depth == 0:
                ended = children.pop(0).paths
                children += [Node(0, ended[start : start + most]) for start in range(0, len(ended), most)]
            waiting += children
            continue
        if len(block) + len(node.paths) > most:
            yield block
            block = []
        block += node.groups
    if block:
        yield block
