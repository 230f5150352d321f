"""Finding reprints. In doubt two texts stay apart: a missed copy costs a glance, a wrong one hides news."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ordering.arrays import Integers, number_by_appearance
from ordering.inputs import checked_texts, checked_titles
from ordering.linkage import clusters
from ordering.similarity.shingles import shingles
from ordering.text.tokens import Tokens, tokenize
from ordering.text.words import figures, negations, words

LEAST_SHARED = 0.5  # of the shorter text's shingles
OPENING_WORDS = 25
SHORT_TEXT_WORDS = 80
LONGEST_OWN_RUN = 10  # shingles; a changed word makes three
CANDIDATES = 8  # checked for each text


@dataclass(frozen=True)
class Text:
    title: str
    body: str
    shingles: Integers


def find_duplicates(texts: Iterable[str], titles: Iterable[str | None] | None = None) -> list[int]:
    """A group number per text, counted from 0 in input order. A text and its reprints share one."""
    bodies = checked_texts(texts)
    given = list(zip(checked_titles(titles, len(bodies)), bodies, strict=True))
    # Longest first, so that a text is only ever compared with fuller ones.
    distinct = sorted(set(given), key=lambda pair: (-len(pair[1] or pair[0]), pair))
    tokens = tokenize(body or title for title, body in distinct)
    hashes = shingles(tokens)
    prepared = [
        Text(title, body or title, hashes[start:end])
        for (title, body), start, end in zip(distinct, tokens.bounds, tokens.bounds[1:], strict=False)
    ]
    original_of: dict[int, int] = {}
    for copy, original in _candidates(tokens, hashes):
        # One original each, so that a text in two round-ups does not join them.
        if copy not in original_of and _reprints(prepared[copy], prepared[original]):
            original_of[copy] = original
    group_of = dict(zip(distinct, clusters(len(distinct), original_of.items()).tolist(), strict=True))
    return list(number_by_appearance(np.array([group_of[pair] for pair in given], dtype=np.int64)).tolist())


def _candidates(tokens: Tokens, hashes: Integers) -> Iterator[tuple[int, int]]:
    """Pairs of a text and a fuller one that it may reprint, likeliest first.

    A shingle links each of its texts only to the fullest and to the one before, so a
    footer on a thousand texts costs two thousand votes and not a million.
    """
    size = len(tokens.bounds) - 1
    order = np.argsort(hashes, kind="stable")
    owners, hashes = tokens.owners[order], hashes[order]
    seen_before = np.flatnonzero(hashes[1:] == hashes[:-1]) + 1
    seen_before = seen_before[owners[seen_before] != owners[seen_before - 1]]
    fullest = owners[np.searchsorted(hashes, hashes[seen_before])]
    voters, previous = owners[seen_before], owners[seen_before - 1]
    ballots = np.concatenate([voters * size + fullest, (voters * size + previous)[previous != fullest]])
    pairs, votes = np.unique(ballots, return_counts=True)
    copies, originals = np.divmod(pairs, max(size, 1))
    likely = np.flatnonzero(votes >= LEAST_SHARED / 4 * np.diff(tokens.bounds)[copies])
    likely = likely[np.lexsort((-votes[likely], copies[likely]))]
    rank = np.arange(len(likely)) - np.searchsorted(copies[likely], copies[likely])
    best = likely[rank < CANDIDATES]
    return zip(copies[best].tolist(), originals[best].tolist(), strict=True)


def _reprints(copy: Text, original: Text) -> bool:
    shared = np.isin(copy.shingles, original.shingles)
    # Briefs under one footer, or an article and a round-up that quotes it, share many words but not their openings.
    opening = original.shingles[: min(OPENING_WORDS, len(copy.shingles))]
    if min(shared.mean(), shared[:OPENING_WORDS].mean(), np.isin(opening, copy.shingles).mean()) < LEAST_SHARED:
        return False
    if not set(figures(copy.body)) <= set(figures(f"{original.title}\n{original.body}")):
        return False
    if not _same_negations(copy, original):
        return False
    ours, theirs = words(copy.body), words(original.body)
    if len(ours) <= SHORT_TEXT_WORDS:
        # In a short text any word may be the news, and often only the title says whom it is about.
        return set(ours) <= {*theirs, *words(original.title)} and _titles_fit(copy, original)
    # A text may be a few words of news over a long footer, so a reworded opening needs the titles to vouch for it.
    same_opening = set(ours[:OPENING_WORDS]) <= set(theirs[: 2 * OPENING_WORDS])
    vouched = bool(copy.title and original.title) and _titles_fit(copy, original)
    return (same_opening or vouched) and not _has_own_passage(shared)


def _titles_fit(first: Text, second: Text) -> bool:
    """Whether one of the titles says nothing that the other text does not."""
    return any(
        set(words(one.title)) <= set(words(f"{other.title}\n{other.body}"))
        for one, other in ((first, second), (second, first))
    )


def _same_negations(copy: Text, original: Text) -> bool:
    """A cut may take negations with it, but none may be added, or dropped from words that stay."""
    ours, theirs = len(negations(copy.body)), len(negations(original.body))
    if ours >= theirs:
        return ours == theirs
    kept = f" {' '.join(words(copy.body))} "
    full = words(original.body)
    affirmed = (full[max(0, at - 2) : at] + full[at + 1 : at + 3] for at, word in enumerate(full) if negations(word))
    return not any(f" {' '.join(run)} " in kept for run in affirmed)


def _has_own_passage(shared: np.ndarray) -> bool:
    """Whether the text holds a run of words, a sentence or more, that the fuller one lacks."""
    matches = np.flatnonzero(np.concatenate([[True], shared, [True]]))
    return bool(np.diff(matches).max() - 1 > LONGEST_OWN_RUN)
