"""For each text, the few fuller ones that it may reprint."""

import numpy as np

from ordering.arrays import Flags, Integers
from ordering.compiled import compiled
from ordering.text.tokens import Tokens

MOST = 6  # for each text
OPENING_WORDS = 30  # every run of these votes; of the later ones, a quarter do
LEAST_VOTES = 0.1  # of a text's runs


def candidates(tokens: Tokens, ignored: Flags, fullest_first: Integers) -> Integers:
    """Rows of a text and a fuller one, likeliest first.

    A run of three words votes only for its fullest holder and for the one before, so a
    phrase in a thousand texts costs two thousand votes and not a million.
    """
    runs = len(tokens.ids) // 4 + np.minimum(np.diff(tokens.bounds), OPENING_WORDS).sum()
    return _vote(tokens.ids, tokens.bounds, ignored, fullest_first, 1 << int(1.5 * runs + 8).bit_length())


@compiled
def _vote(ids: Integers, bounds: Integers, ignored: Flags, fullest_first: Integers, slots: int) -> Integers:
    table = np.zeros((slots, 3), np.int32)  # a check on the run's hash; its first and last holders, counted from 1
    votes, met = np.zeros(len(bounds), np.int32), np.empty(len(bounds), np.int32)
    pairs, paired, used = np.empty((MOST * len(fullest_first), 2), np.int64), 0, 0
    for text in fullest_first:
        found = runs = own = 0
        for at in range(bounds[text], bounds[text + 1]):
            if ignored[at]:
                continue
            own += 1
            second = int(ids[at - 1]) if own > 1 else -1
            first = int(ids[at - 2]) if own > 2 else -1
            key = ((first * 0x2545F4914F6CDD1D + second) * 0x5851F42D4C957F2D + ids[at]) * 0x2545F4914F6CDD1D
            if (own > OPENING_WORDS and key >> 62) or (own < 3 and at < bounds[text + 1] - 1):
                continue
            slot, check = (key >> 30) & (slots - 1), np.int32(key >> 8)
            while table[slot, 1] and table[slot, 0] != check:
                slot = (slot + 1) & (slots - 1)
            runs += 1
            fullest, previous = table[slot, 1], table[slot, 2]
            if fullest and previous != text + 1:
                for holder in (fullest, previous if previous != fullest else np.int32(0)):
                    met[found] = holder
                    found += int(holder > 0 and votes[holder] == 0)
                    votes[holder] += 1
            if fullest:
                table[slot, 2] = text + 1
            elif used < slots - 1:
                table[slot, 0], table[slot, 1], table[slot, 2], used = check, text + 1, text + 1, used + 1
        votes[0] = 0
        for _ in range(MOST):
            best = 0
            for holder in met[:found]:
                best = int(holder) if votes[holder] > votes[best] else best
            if votes[best] <= LEAST_VOTES * runs:
                break
            pairs[paired, 0], pairs[paired, 1], paired, votes[best] = text, best - 1, paired + 1, 0
        for holder in met[:found]:
            votes[holder] = 0
    return pairs[:paired]
