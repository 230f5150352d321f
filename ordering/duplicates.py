"""Finding reprints. In doubt two texts stay apart: a missed copy costs a glance, a wrong one hides news."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ordering.arrays import number_by_appearance
from ordering.inputs import checked_texts, checked_titles
from ordering.linkage import clusters
from ordering.similarity.shingles import shingles
from ordering.text.sentences import sentences
from ordering.text.tokens import Tokens, tokenize
from ordering.text.words import figures, words, words_and_signs

SHORT_TEXT_WORDS = 80
CANDIDATES = 8  # checked for each text
LEAST_VOTES = 0.125  # of a text's shingles
CORRECTION = re.compile(r"\b(?:corrected|correction|исправлен|уточнен|уточнён)", re.IGNORECASE)


@dataclass
class Text:
    title: str
    body: str

    @cached_property
    def wording(self) -> str:
        return _wording(self.body)

    @cached_property
    def sentences(self) -> list[str]:
        return [wording for start, end, _ in sentences(self.body) if (wording := _wording(self.body[start:end]))]

    @property
    def whole(self) -> str:
        return f"{self.title}\n{self.body}"


def find_duplicates(texts: Iterable[str], titles: Iterable[str | None] | None = None) -> list[int]:
    """A group number per text, counted from 0 in input order. A text and its reprints share one."""
    bodies = checked_texts(texts)
    given = list(zip(checked_titles(titles, len(bodies)), bodies, strict=True))
    # Longest first, so that a text is only ever compared with fuller ones.
    distinct = sorted(set(given), key=lambda pair: (-len(pair[1] or pair[0]), pair))
    tokens = tokenize(body or title for title, body in distinct)
    prepared = [Text(title, body or title) for title, body in distinct]
    original_of: dict[int, int] = {}
    for copy, original in _candidates(tokens):
        # One original each, so that a text in two round-ups does not join them.
        if copy not in original_of and _reprints(prepared[copy], prepared[original]):
            original_of[copy] = original
    group_of = dict(zip(distinct, clusters(len(distinct), list(original_of.items())).tolist(), strict=True))
    return list(number_by_appearance(np.array([group_of[pair] for pair in given], dtype=np.int64)).tolist())


def _candidates(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Pairs of a text and a fuller one that it may reprint, likeliest first.

    A shingle links each of its texts only to the fullest and to the one before, so a
    footer on a thousand texts costs two thousand votes and not a million.
    """
    size = len(tokens.bounds) - 1
    hashes = shingles(tokens)
    order = np.argsort(hashes, kind="stable")
    owners, hashes = tokens.owners[order], hashes[order]
    seen_before = np.flatnonzero(hashes[1:] == hashes[:-1]) + 1
    seen_before = seen_before[owners[seen_before] != owners[seen_before - 1]]
    fullest = owners[np.searchsorted(hashes, hashes[seen_before])]
    voters, previous = owners[seen_before], owners[seen_before - 1]
    ballots = np.concatenate([voters * size + fullest, (voters * size + previous)[previous != fullest]])
    pairs, votes = np.unique(ballots, return_counts=True)
    copies, originals = np.divmod(pairs, max(size, 1))
    likely = np.flatnonzero(votes >= LEAST_VOTES * np.diff(tokens.bounds)[copies])
    likely = likely[np.lexsort((-votes[likely], copies[likely]))]
    rank = np.arange(len(likely)) - np.searchsorted(copies[likely], copies[likely])
    best = likely[rank < CANDIDATES]
    return zip(copies[best].tolist(), originals[best].tolist(), strict=True)


def _reprints(copy: Text, original: Text) -> bool:
    """Whether folding would hide nothing. One changed word may be the news, so none is allowed."""
    if not _title_adds_nothing(copy, original):
        return False
    # Of two equally full texts either may lead, so neither title may hold news of its own.
    if len(copy.body) == len(original.body) and not _title_adds_nothing(original, copy):
        return False
    if original.wording.startswith(copy.wording):
        return True
    # A shared first sentence tells a shortened reprint from an article quoted in a round-up.
    return copy.sentences[:1] == original.sentences[:1] and set(copy.sentences) <= set(original.sentences)


def _title_adds_nothing(copy: Text, original: Text) -> bool:
    """Outlets retitle articles freely, but often only the title says whom a short notice is about."""
    if CORRECTION.search(copy.title) and not CORRECTION.search(original.title):
        return False
    if not set(figures(copy.title)) <= set(figures(original.whole)):
        return False
    return len(words(copy.body)) > SHORT_TEXT_WORDS or any(
        set(words(one.title)) <= set(words(other.whole)) for one, other in ((copy, original), (original, copy))
    )


def _wording(text: str) -> str:
    return "".join(f"{word} " for word in words_and_signs(text))
