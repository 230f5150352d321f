"""Many texts as one array of word numbers."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ordering.arrays import Flags, Integers
from ordering.compiled import compiled
from ordering.text.words import normalize

GAP, LETTER, STOP = range(3)
TEXTS_AT_ONCE = 100  # few enough to stay in the processor's cache
LONGEST_WORD = 100  # letters; of a longer one, only the end is listed
# Thai and Lao, Myanmar, Khmer, kana and Han put no spaces between words. Pairs of characters stand in for them.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]+")
# Anything but ASCII, Russian letters, and the signs around them that can stay as they are.
UNUSUAL = re.compile("[^\0-\x7fА-яЁё\xa0«»–—‘’“”„•©°·…№]")
BEYOND_WORDS = re.compile("[\ud800-\udfff\U00010000-\U0010ffff]")  # emoji, mostly
ALL_BUT_SPACE = (np.arange(2**16) != ord(" ")).astype(np.uint8)
SOFT_HYPHEN, STRESS_MARK = "\u00ad", "\u0301"


@dataclass(frozen=True)
class Tokens:
    """Text i is `ids[bounds[i]:bounds[i + 1]]`, and an id indexes `vocabulary`."""

    ids: Integers
    bounds: Integers
    opens_sentence: Flags  # roughly: the token is first in its text, or follows a stop
    listing: str  # the vocabulary, with a space after each word

    @cached_property
    def vocabulary(self) -> list[str]:
        return self.listing.split(" ")[:-1]

    def split(self, by_token: Integers) -> list[Integers]:
        """Cut a value per token into an array per text."""
        return [by_token[start:end] for start, end in pairwise(self.bounds.tolist())]

    @property
    def owners(self) -> Integers:
        """The text that each token belongs to."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))


def tokenize(texts: Iterable[str]) -> Tokens:
    """Words without differences of typing."""
    return normalized(tokenize_as_spelled(texts))


def normalized(tokens: Tokens) -> Tokens:
    words = numbered(normalize(tokens.listing))
    return Tokens(words.ids[tokens.ids], tokens.bounds, tokens.opens_sentence, words.listing)


def tokenize_as_spelled(texts: Iterable[str]) -> Tokens:
    return _tokens([text if text.isascii() else _plain(text) for text in texts], _character_kinds())


def numbered(listing: str) -> Tokens:
    """One token for each word of a listing."""
    return _tokens([listing], ALL_BUT_SPACE)


def _plain(text: str) -> str:
    if not UNUSUAL.search(text):
        return text
    text = unicodedata.normalize("NFKC", text.replace("№", " ")).replace(SOFT_HYPHEN, "").replace(STRESS_MARK, "")
    text = BEYOND_WORDS.sub(" ", text)
    return UNSPACED.sub(lambda run: f" {' '.join(map(''.join, pairwise(run[0]))) or run[0]} ", text)


def _tokens(texts: list[str], kinds: NDArray[np.uint8]) -> Tokens:
    """The texts must have no character above U+FFFF."""
    ends = np.cumsum([0, *map(len, texts)]) + np.arange(len(texts) + 1)
    codes = np.empty(ends[-1], np.uint16)
    for first in range(0, len(texts), TEXTS_AT_ONCE):
        some = " ".join([*texts[first : first + TEXTS_AT_ONCE], ""])
        codes[ends[first] : ends[first] + len(some)] = np.frombuffer(some.encode("utf-16-le"), np.uint16)
    ids, bounds, opens_sentence, listing = _scan(codes, ends, kinds)
    return Tokens(ids, bounds, opens_sentence, listing.tobytes().decode("utf-16-le"))


@cache
def _character_kinds() -> NDArray[np.uint8]:
    kinds = np.array([unicodedata.category(chr(code))[0] in "LMN" for code in range(2**16)], np.uint8)
    kinds[0xFE00:0xFE10] = GAP  # these marks pick the look of an emoji
    kinds[[ord(sign) for sign in ".!?:…"]] = STOP
    return kinds


@compiled
def _scan(
    codes: NDArray[np.uint16], ends: Integers, kinds: NDArray[np.uint8]
) -> tuple[Integers, Integers, Flags, NDArray[np.uint16]]:
    """Each text ends in a space. Returns the fields of Tokens."""
    room = len(codes) // 2 + 1  # memory that is never written to costs nothing
    ids, opens_sentence, bounds = np.empty(room, np.int32), np.empty(room, np.bool_), np.zeros(len(ends), np.int64)
    keys, word_ends = np.empty(room, np.int64), np.empty(room, np.int64)
    # A hash table of the words seen. With numba's own dict the scan takes several times as long.
    known_keys, table, listing = np.empty(room, np.int64), np.full(2**14, -1, np.int32), np.empty_like(codes)
    known = listed = 0
    for text in range(1, len(ends)):
        first = bounds[text - 1]
        found = _split(codes[ends[text - 1] : ends[text]], kinds, keys, word_ends, opens_sentence[first:])
        if 2 * (known + found) > len(table):
            table = _table(known_keys[:known], int(2 * (known + found)))
        for token in range(found):
            slot = (keys[token] >> 32) & (len(table) - 1)
            while table[slot] >= 0 and known_keys[table[slot]] != keys[token]:
                slot = (slot + 1) & (len(table) - 1)
            if table[slot] < 0:
                table[slot], known_keys[known], known = known, keys[token], known + 1
                start = end = ends[text - 1] + word_ends[token]
                while start > max(0, end - LONGEST_WORD) and kinds[codes[start - 1]] == LETTER:
                    start -= 1
                for at in range(start, end):
                    listing[listed], listed = codes[at], listed + 1
                listing[listed], listed = ord(" "), listed + 1
            ids[first + token] = table[slot]
        bounds[text] = first + found
    return ids[: bounds[-1]], bounds, opens_sentence[: bounds[-1]], listing[:listed]


@compiled
def _split(
    codes: NDArray[np.uint16], kinds: NDArray[np.uint8], keys: Integers, word_ends: Integers, opens_sentence: Flags
) -> np.int64:
    """Note each word's 64-bit hash and end, and count them. There is no branch, since words end unpredictably."""
    found, key, in_word, opens = np.uint64(0), 0, False, True
    for at, code in enumerate(codes):
        keys[found], word_ends[found], opens_sentence[found] = key, at, opens
        ends_word, in_word = in_word & (kinds[code] != LETTER), kinds[code] == LETTER
        found += np.uint64(ends_word)
        opens = (opens & ~ends_word) | (kinds[code] == STOP)
        key = ((key ^ (key >> 29) ^ code) * 0x2545F4914F6CDD1D) & -np.int64(in_word)
    return np.int64(found)


@compiled
def _table(keys: Integers, least_size: int) -> Integers:
    table = np.full(1 << int(np.log2(least_size) + 1), -1, np.int32)
    for word in range(len(keys)):
        slot = (keys[word] >> 32) & (len(table) - 1)
        while table[slot] >= 0:
            slot = (slot + 1) & (len(table) - 1)
        table[slot] = word
    return table
