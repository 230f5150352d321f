"""What an index holds for a text, and what a query's words ask it for.

A text is its stems in order. Its title and outlet come again under a mark of their own, and so do its words as
spelled, since a prefix may be longer than a stem.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from ordering.search.query import OUTLET, TITLE, Words
from ordering.text.morphology import inflections, stem
from ordering.text.tokens import tokenize

INDEXED_CHARACTERS = (2000, 2000, 100_000)  # of a title, an outlet and a text; PostgreSQL holds 1 MB of keys
MARKS = {"": "", TITLE: "t_", OUTLET: "o_"}
SPELLED = "w_"
BREAK = "_"  # no phrase runs over it
MOST_PHRASES = 64


class Phrase(NamedTuple):
    keys: tuple[str, ...]
    is_prefix: bool  # of the last key


def keys_of(documents: Sequence[tuple[str, str, str]]) -> Iterator[list[str]]:
    """For each title, outlet and text."""
    tokens = tokenize(part[:most] for parts in documents for part, most in zip(parts, INDEXED_CHARACTERS, strict=True))
    words = np.array(tokens.vocabulary, object)
    stems = np.array([_stem(word) for word in tokens.vocabulary], object)
    spelled, differs, parts = SPELLED + words, words != stems, tokens.split(tokens.ids)
    for title, outlet, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        keys = []
        for field, ids in ((TITLE, title), (OUTLET, outlet)):
            keys += (MARKS[field] + np.r_[stems[ids], spelled[ids[differs[ids]]]]).tolist()
        distinct = np.unique(np.r_[title, text])
        yield [*keys, *stems[title].tolist(), BREAK, *stems[text].tolist(), *spelled[distinct[differs[distinct]]]]


def phrases_of(wanted: Words) -> list[Phrase]:
    """A text that has any of these has the words, in some inflection."""
    tokens, mark = tokenize([wanted.text]), MARKS[wanted.field]
    *words, last = [tokens.vocabulary[word] for word in tokens.ids.tolist()] or [""]
    if not wanted.is_prefix:
        endings = _stems(last) if last else [BREAK * 2]
    else:
        endings = list(dict.fromkeys([last, stem(last) if words else SPELLED + last]))
    choices = islice(product(*map(_stems, words), endings), MOST_PHRASES)
    return [Phrase(tuple(mark + key for key in keys), wanted.is_prefix) for keys in choices]


_stem = lru_cache(maxsize=2**17)(stem)


@lru_cache(maxsize=2**12)
def _stems(word: str) -> list[str]:
    """The stemmer cuts some forms of one Russian word differently: "рынок" and "рынка", "Газпром" and "Газпрома"."""
    return list(dict.fromkeys(map(stem, (word, *inflections(word)))))
