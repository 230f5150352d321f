"""Many texts as one array of word numbers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
import Stemmer

from ordering.arrays import Integers
from ordering.text.language import language_of
from ordering.text.words import words


@dataclass(frozen=True)
class Tokens:
    """Text i is `ids[bounds[i]:bounds[i + 1]]`, and an id indexes `vocabulary`."""

    ids: Integers
    bounds: Integers
    vocabulary: list[str]

    @property
    def owners(self) -> Integers:
        """The text that each token belongs to."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def of(self, text: int) -> Integers:
        return self.ids[self.bounds[text] : self.bounds[text + 1]]


def tokenize(texts: Iterable[str]) -> Tokens:
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids: list[int] = []
    bounds = [0]
    for text in texts:
        ids += map(numbers.__getitem__, words(text))
        bounds.append(len(ids))
    return Tokens(np.array(ids, dtype=np.int64), np.array(bounds), list(numbers))


def stemmed(tokens: Tokens) -> Tokens:
    """Join the inflected forms of each word. The script picks the stemmer, so one text may mix languages."""
    stemmers = {"en": Stemmer.Stemmer("english", 0), "ru": Stemmer.Stemmer("russian", 0)}
    numbers: dict[str, int] = defaultdict(count().__next__)
    stem_of = [numbers[stemmers[language_of(word)].stemWord(word)] for word in tokens.vocabulary]
    return Tokens(np.array(stem_of, dtype=np.int64)[tokens.ids], tokens.bounds, list(numbers))
