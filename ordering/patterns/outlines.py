"""Telling quickly which messages differ in their numbers alone, so that only one of them is split into tokens.

Equal outlines must mean equal shapes. So wherever the tokens might depend on a number's digits, those are kept.
"""

from collections.abc import Iterable
from itertools import islice
from string import ascii_letters, digits

import numpy as np
from numpy.typing import NDArray

from ordering.arrays import Integers
from ordering.compiled import compiled

AT_ONCE = 2000
LONGEST_TAG = 2  # digits, as in "eth10"
DIGIT, HEX_LETTER, LETTER, OPENER, HYPHEN, JOINER, SIGN = range(7)
BEYOND_ASCII = 127
KINDS = np.full(BEYOND_ASCII + 1, SIGN, np.uint8)
for _kind, _characters in (
    *((DIGIT, digits), (LETTER, ascii_letters + chr(BEYOND_ASCII)), (HEX_LETTER, "abcdefABCDEF")),
    *((OPENER, " /=([_\"'"), (HYPHEN, "-"), (JOINER, ":,")),
):
    KINDS[list(_characters.encode())] = _kind
DECIMAL, HEXADECIMAL = -1, -2


def outline_hashes(messages: Iterable[str], longest: int) -> Integers:
    """Messages of more than `longest` characters are hashed as they are."""
    remaining, hashes = iter(messages), [np.empty(0, np.int64)]
    while some := list(islice(remaining, AT_ONCE)):
        codes = np.frombuffer("".join(some).encode("utf-32-le", "surrogatepass"), np.uint32)
        hashes.append(_hashes(codes, np.fromiter(map(len, some), np.int64), longest))
    return np.concatenate(hashes)


@compiled
def _hashes(codes: NDArray[np.uint32], lengths: Integers, longest: int) -> Integers:
    hashes, kinds, end = np.empty(len(lengths), np.int64), KINDS[np.minimum(codes, BEYOND_ASCII)], 0
    for message, length in enumerate(lengths):
        at, end, key = end, end + length, np.int64(1)
        last, last_but_one = OPENER, OPENER
        while at < end:
            code, after = np.int64(codes[at]), at + 1
            if kinds[at] <= HEX_LETTER and length <= longest:
                opens = last == OPENER or (last == HYPHEN and last_but_one <= HEX_LETTER)
                code, after = _number(codes, kinds, at, end, opens, last)
            key = (key ^ (key >> 29) ^ code) * 0x2545F4914F6CDD1D
            at, last, last_but_one = after, kinds[after - 1], last
        hashes[message] = key
    return hashes


@compiled
def _number(
    codes: NDArray[np.uint32], kinds: NDArray[np.uint8], start: int, end: int, opens: bool, last: int
) -> tuple[np.int64, int]:
    """What stands for the number or character at `start`, and where that ends."""
    after, has_digit = start, False
    while opens and after < end and kinds[after] <= HEX_LETTER:
        after, has_digit = after + 1, has_digit or kinds[after] == DIGIT
    if has_digit and (after == end or kinds[after] != JOINER):
        return np.int64(HEXADECIMAL), after
    after = start
    while after < end and kinds[after] == DIGIT:
        after += 1
    if after - start > LONGEST_TAG or (after > start and last not in (LETTER, DIGIT)):
        return np.int64(DECIMAL), after
    return np.int64(codes[start]), start + 1
