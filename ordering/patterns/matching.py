"""Finding a message's pattern: candidates from an inverted index, ranked, and the first that fits."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

from ordering.arrays import Integers
from ordering.patterns.alignment import align, hashed
from ordering.patterns.masking import VALUE, Shape, words_of
from ordering.patterns.pattern import Pattern

NO_PATTERN = -1
RERANKED = 5


class Match(NamedTuple):
    pattern: int
    checked: int  # candidates


class Index:
    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = patterns
        self.words = [frozenset(pattern.words) for pattern in patterns]
        # Patterns without words are filed under VALUE, which every message asks for.
        self.holders: dict[str, list[int]] = defaultdict(list)
        for number, words in enumerate(self.words):
            for word in words or [VALUE]:
                self.holders[word].append(number)

    def match(self, shape: Shape, ranking: str) -> Match:
        ranked = RANKINGS[ranking](self, words_of(shape))
        for checked, number in enumerate(ranked, 1):
            if self.patterns[number].locate(shape) is not None:
                return Match(number, checked)
        return Match(NO_PATTERN, len(ranked))

    def held_by(self, words: Shape) -> list[int]:
        """Our ranking: only the patterns whose words the message all has, the most specific first."""
        own = {*words, VALUE}
        found = [number for word in own for number in self._by_rarest_word.get(word, ()) if self.words[number] <= own]
        return sorted(found, key=self._generality.__getitem__)

    def by_shared_words(self, words: Shape) -> list[int]:
        shared = Counter(number for word in {*words, VALUE} for number in self.holders.get(word, ()))
        return sorted(shared, key=lambda number: (-shared[number], number))

    def by_closeness(self, words: Shape) -> list[int]:
        counts, places = _counts_and_places(words)

        def closeness(number: int) -> float:
            own_counts, own_places = self._word_places[number]
            total = sum(
                len(self.patterns)
                / len(self.holders[word])
                / (1 + abs(counts[word] - own_counts[word]))
                / (1 + abs(places[word] - place))
                for word, place in own_places.items()
                if word in places
            )
            return total / (1 + log(1 + abs(len(self.patterns[number].words) - len(words))))

        return sorted(self.by_shared_words(words), key=closeness, reverse=True)

    def by_alignment(self, words: Shape, candidates: list[int] | None = None) -> list[int]:
        own, numbers = hashed(words), self.by_shared_words(words) if candidates is None else candidates
        return sorted(numbers, key=lambda number: -align(self._hashes[number], own)[1])

    def by_both(self, words: Shape) -> list[int]:
        ranked = self.by_closeness(words)
        return self.by_alignment(words, ranked[:RERANKED]) + ranked[RERANKED:]

    @cached_property
    def _by_rarest_word(self) -> dict[str, list[int]]:
        filed = defaultdict(list)
        for number, words in enumerate(self.words):
            filed[min(words or [VALUE], key=lambda word: len(self.holders[word]))].append(number)
        return filed

    @cached_property
    def _generality(self) -> list[tuple[int, ...]]:
        return [
            (-len(pattern.words), -len(pattern.tokens), sum(slot.words for slot in pattern.slots), number)
            for number, pattern in enumerate(self.patterns)
        ]

    @cached_property
    def _word_places(self) -> list[tuple[Counter[str], dict[str, int]]]:
        return [_counts_and_places(pattern.words) for pattern in self.patterns]

    @cached_property
    def _hashes(self) -> list[Integers]:
        return [hashed(pattern.words) for pattern in self.patterns]


def _counts_and_places(words: Shape) -> tuple[Counter[str], dict[str, int]]:
    return Counter(words), {word: place for place, word in reversed(list(enumerate(words)))}


RANKINGS: dict[str, Callable[[Index, Shape], list[int]]] = {
    "auto": Index.held_by,
    "shared-words": Index.by_shared_words,
    "closeness": Index.by_closeness,
    "alignment": Index.by_alignment,
    "closeness+alignment": Index.by_both,
}
