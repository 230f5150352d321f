"""Reading a text against a fuller one, word by word, and counting the kinds of difference."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ordering.arrays import Flags, Integers
from ordering.compiled import compiled

# The kinds of word, as in ordering.text.decisive. A compiled loop must not use another file's constants.
PLAIN, NAME, FIGURE, NEGATION, QUANTITY, OUTCOME = range(6)
# What is counted for each pair.
(SAME, NEW, MISSPELT, LONGEST_NEW, NAMES, MISSPELT_NAMES, FIGURES, NEGATIONS, OUTCOMES, ADDED, FIRST_AT, LAST_AT) = (
    range(12)
)
SLACK = 4  # words by which the two sides of a changed place may differ in length
JUMP = 4  # words that must match for a passage to count as moved
SETTLED = 5  # words that must match in a row to show where the copy lies in the original
DATELINE = 8  # words before the common opening that are no difference
NEW_SENTENCE = 3  # words; a credit or a byline is mostly shorter, or comes first
PAIRS_AT_ONCE = 500
HOPELESS = 30  # words without a match

Kinds: TypeAlias = NDArray[np.uint8]
Letters: TypeAlias = NDArray[np.uint16]


class Words(NamedTuple):
    ids: Integers
    bounds: Integers
    kinds: Kinds
    boilerplate: Flags
    opens_sentence: Flags
    letters: Letters  # the vocabulary, with a space after each word
    letter_starts: Integers


def align(words: Words, pairs: Integers) -> Integers:
    """A row of counts for each pair of a copy and an original. Places are counted from the original's start."""
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        batches = np.array_split(pairs, 1 + len(pairs) // PAIRS_AT_ONCE)
        return np.vstack(list(threads.map(partial(_align_all, words), batches)))


@compiled
def _align_all(words: Words, pairs: Integers) -> Integers:
    counts = np.zeros((len(pairs), LAST_AT + 1), np.int64)
    for pair in range(len(pairs)):
        _align(words, pairs[pair, 0], pairs[pair, 1], counts[pair])
    return counts


@compiled
def _align(words: Words, copy: int, original: int, counts: Integers) -> None:
    ids, end, low, high = words.ids, words.bounds[copy + 1], words.bounds[original], words.bounds[original + 1]
    index = _index(ids, low, high)
    at, there, streak, run = words.bounds[copy], low, 0, 0
    counts[FIRST_AT] = high - low
    # `streak` measures a new passage in half words: a new word adds two, and a matching one takes one off.
    while at < end:
        if there < high and (ids[at] == ids[there] or (at == end - 1 and _is_cut_short(words, at, there))):
            if not words.boilerplate[at]:
                counts[SAME], run, streak = counts[SAME] + 1, run + 1, max(0, streak - 1)
                if run >= min(SETTLED, end - words.bounds[copy]):
                    counts[FIRST_AT] = min(counts[FIRST_AT], there - low + 1 - min(run, SETTLED))
                    counts[LAST_AT] = max(counts[LAST_AT], there - low)
            at, there = at + 1, there + 1
            continue
        stop, resume = _next_match(ids, words.boilerplate, at, end, there, high, index)
        # Most pairs are look-alike notices, and show it early.
        if stop < 0 or counts[FIGURES] + counts[NAMES] > 2 + counts[MISSPELT] + (end - words.bounds[copy]) // 100:
            counts[SAME] = 0
            return
        is_dateline = at == words.bounds[copy] and resume == low and stop - at <= DATELINE
        new = _judge(words, at, stop, there, resume, low, high, is_dateline, counts)
        is_sentence = words.opens_sentence[at] and (stop == end or words.opens_sentence[stop])
        if (
            is_sentence
            and new >= max(NEW_SENTENCE, 0.7 * (stop - at))
            and _foreign(ids, at, stop, low, high) >= max(2, 0.4 * (stop - at))
        ):
            counts[SAME] = 0
            return
        streak, run, at, there = streak + 2 * new, 0, stop, high if resume < 0 else resume
        counts[LONGEST_NEW] = max(counts[LONGEST_NEW], streak // 2)


@compiled
def _next_match(
    ids: Integers, boilerplate: Flags, at: int, end: int, there: int, high: int, index: Integers
) -> tuple[int, int]:
    """Where the two agree again: nearby on two words, or anywhere on more. If never: the copy's end, and -1.

    If too much of the copy goes by, both are -1.
    """
    own = 0
    for stop in range(at, end):
        own += not boilerplate[stop]
        if own > HOPELESS:
            return -1, -1
        last = stop == end - 1
        for resume in range(there + max(0, stop - at - 3 * SLACK), min(high, there + stop - at + SLACK + 1)):
            if ids[stop] == ids[resume] and (last or (resume + 1 < high and ids[stop + 1] == ids[resume + 1])):
                return stop, resume
        if stop + JUMP <= end:
            resume = index[_slot(ids, stop, index)]
            if resume >= 0:
                return stop, resume
    return end, -1


@compiled
def _is_cut_short(words: Words, token: int, whole: int) -> bool:
    """A snippet may end in the middle of a word."""
    start, other = words.letter_starts[words.ids[token]], words.letter_starts[words.ids[whole]]
    for step in range(words.letter_starts[words.ids[token] + 1] - start - 1):
        if words.letters[start + step] != words.letters[other + step]:
            return False
    return bool(words.kinds[token] != FIGURE and words.kinds[whole] != QUANTITY)


@compiled
def _foreign(ids: Integers, at: int, stop: int, low: int, high: int) -> int:
    """How many of the copy's words `at:stop` are nowhere in the original."""
    count = 0
    for word in ids[at:stop]:
        found = False
        for other in ids[low:high]:
            found |= word == other
        count += not found
    return count


@compiled
def _judge(
    words: Words, at: int, stop: int, there: int, resume: int, low: int, high: int, is_dateline: bool, counts: Integers
) -> int:
    """Count how the copy's words `at:stop` differ from those that they replace. Returns how many are new."""
    ids, kinds, letters, starts, length = words.ids, words.kinds, words.letters, words.letter_starts, stop - at
    in_place = there <= resume <= there + length + SLACK or (resume < 0 and high - there <= length + SLACK)
    if length == 0 and there < high and words.opens_sentence[there] and words.opens_sentence[resume]:
        return 0  # whole sentences are left out
    # Across a cut, the words may continue the passage before it, or lead into the one after.
    reach = 2 if length else 0
    after = (high if resume < 0 else resume) if in_place else min(high, there + length + reach)
    before = resume if in_place or resume < 0 else max(low, resume - length - reach)
    added = removed = new = 0  # the first two have a bit for each kind of word
    for word in range(at, stop):
        likeness = max(
            _likeness(ids, kinds, letters, starts, word, there, after),
            _likeness(ids, kinds, letters, starts, word, before, resume),
        )
        if likeness == 0:
            excused = words.boilerplate[word] or is_dateline
            added |= (
                0 if excused and (kinds[word] != NEGATION or not in_place or length > DATELINE) else 1 << kinds[word]
            )
            new += not excused
        elif likeness == 1 and in_place and _has_prefixed_twin(ids, letters, starts, word, there, after):
            added |= 1 << NEGATION
            counts[MISSPELT] += 1  # or a scanner cut it
        elif likeness == 1:
            counts[MISSPELT_NAMES if kinds[word] == NAME else MISSPELT] += 1
    for word in range(there, after if in_place else min(after, there + length * (resume < 0))):
        excused = length > DATELINE and (words.boilerplate[word] or words.boilerplate[at])
        excused |= length == 0 and there == low and kinds[word] != NEGATION  # the original's dateline
        if not excused and _likeness(ids, kinds, letters, starts, word, at, stop) == 0:
            removed |= 1 << kinds[word]
    # "From 16 to 18" has the same words as "from 18 to 16".
    for step in range(length if in_place and after - there == length else 0):
        one, other = at + step, there + step
        if ids[one] != ids[other] and kinds[one] == kinds[other] and kinds[one] in (NAME, FIGURE):
            swapped = _likeness(ids, kinds, letters, starts, one, there, after) == 2
            added, removed = added | swapped << kinds[one], removed | swapped << kinds[one]
    either, both = added | (removed if in_place else 0), added & removed
    counts[NEW] += new
    counts[ADDED] += (added >> NAME | added >> QUANTITY | added >> OUTCOME) & 1
    counts[NAMES] += both >> NAME & 1
    counts[FIGURES] += (either >> FIGURE | both >> QUANTITY) & 1
    counts[NEGATIONS] += either >> NEGATION & (in_place or resume < 0)
    counts[OUTCOMES] += both >> OUTCOME & 1
    return new


@compiled
def _likeness(ids: Integers, kinds: Kinds, letters: Letters, starts: Integers, word: int, start: int, end: int) -> int:
    """2 if a token's word is among those from `start` to `end`, 1 if a misspelling of it is, else 0."""
    end = min(end, start + 2 * HOPELESS)
    for other in range(start, end):
        if ids[other] == ids[word]:
            return 2
    for other in range(start, end):
        # "Six" is no misspelling of "sixty", nor 15 of 16.
        comparable = FIGURE not in (kinds[word], kinds[other]) and (kinds[word] != kinds[other] or kinds[word] <= NAME)
        if comparable and _misspelt(letters, starts, ids[word], ids[other]):
            return 1
    return 0


@compiled
def _has_prefixed_twin(ids: Integers, letters: Letters, starts: Integers, word: int, start: int, end: int) -> bool:
    """ "Legal" and "illegal", "законный" and "незаконный"."""
    for other in range(start, end):
        ends = starts[ids[word] + 1] - 1, starts[ids[other] + 1] - 1
        lengths = ends[0] - starts[ids[word]], ends[1] - starts[ids[other]]
        same = 0
        while same < min(lengths) and letters[ends[0] - 1 - same] == letters[ends[1] - 1 - same]:
            same += 1
        if same == min(lengths) >= 4 and 2 <= max(lengths) - same <= 3:
            return True
    return False


@compiled
def _misspelt(letters: Letters, starts: Integers, one: int, other: int) -> bool:
    """Whether they differ as a scanner's readings do: in a letter or two, or by a space that cuts one short."""
    length, other_length = starts[one + 1] - starts[one] - 1, starts[other + 1] - starts[other] - 1
    shorter, from_start, from_end = min(length, other_length), 0, 0
    for step in range(shorter):
        from_start += letters[starts[one] + step] == letters[starts[other] + step]
        from_end += letters[starts[one + 1] - 2 - step] == letters[starts[other + 1] - 2 - step]
    if length == other_length:
        return bool(length > 1 and length - from_start <= 1 + length // 6)
    return bool(max(from_start, from_end) >= max(2, shorter - shorter // 6))


@compiled
def _index(ids: Integers, low: int, high: int) -> Integers:
    """A hash table of where each run of JUMP words first stands."""
    index = np.full(1 << int(np.log2(high - low + 1) + 2), -1, np.int32)
    for at in range(high - JUMP, low - 1, -1):
        index[_slot(ids, at, index)] = at
    return index


@compiled
def _slot(ids: Integers, at: int, index: Integers) -> int:
    key = 0
    for step in range(JUMP):
        key = (key + ids[at + step]) * 0x2545F4914F6CDD1D
    slot = (key >> 32) & (len(index) - 1)
    while index[slot] >= 0:
        differs = False
        for step in range(JUMP):
            differs |= ids[index[slot] + step] != ids[at + step]
        if not differs:
            break
        slot = (slot + 1) & (len(index) - 1)
    return slot
