"""Choosing the sentences that stand for a text."""

from collections.abc import Iterable


def opening_sentences(lengths: Iterable[int], budget: int) -> int:
    """How many of a text's first sentences come closest to `budget` characters; at least one, if it has any."""
    count = used = 0
    for length in lengths:
        if count and used + length / 2 > budget:
            break
        count += 1
        used += length
    return count
