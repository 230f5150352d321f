"""Lining messages up: Smith and Waterman's table, kept in word order and in favour of unbroken runs."""

from collections.abc import Iterable, Sequence

import numpy as np

from ordering.arrays import Integers
from ordering.compiled import compiled

WORD_SCORE, SIGN_SCORE, RUN_BONUS = 6, 2, 1


def hashed(forms: Iterable[str]) -> Integers:
    """A number per token, odd for a word and even for a sign or a value."""
    return np.array([hash(form) & ~1 | form[:1].isalnum() for form in forms], np.int64)


def common_tokens(messages: Sequence[Integers]) -> Integers:
    """Progressive alignment: what the first two share, refined against each of the others."""
    common = messages[0]
    for message in messages[1:]:
        common = common[align(common, message)[0] >= 0]
    return common


@compiled
def align(left: Integers, right: Integers) -> tuple[Integers, int]:
    """Where each left token stands in the right message, or -1; and the score. A gap costs nothing: it is a slot."""
    rows, columns = len(left), len(right)
    # From the end, so that of equal alignments the leftmost is found. `paired` is the score if the two tokens pair.
    best, paired = np.zeros((rows + 1, columns + 1), np.int32), np.zeros((rows + 1, columns + 1), np.int32)
    paired[rows, columns] = 1  # ending together, and below starting together, counts as a run
    for row in range(rows - 1, -1, -1):
        for column in range(columns - 1, -1, -1):
            if left[row] == right[column]:
                run = paired[row + 1, column + 1] + RUN_BONUS * (paired[row + 1, column + 1] > 0)
                own = (WORD_SCORE if left[row] & 1 else SIGN_SCORE) + RUN_BONUS * (row + column == 0)
                paired[row, column] = own + max(run, best[row + 1, column + 1])
            best[row, column] = max(paired[row, column], best[row + 1, column], best[row, column + 1])

    places, row, column, in_run = np.full(rows, -1, np.int64), 0, 0, False
    while row < rows and column < columns:
        if paired[row, column] and paired[row, column] + RUN_BONUS * in_run >= best[row, column]:
            places[row], row, column, in_run = column, row + 1, column + 1, True
        elif best[row, column + 1] == best[row, column]:
            column, in_run = column + 1, False
        else:
            row, in_run = row + 1, False
    return places, int(best[0, 0])
