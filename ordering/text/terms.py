"""Texts as counts of terms. A term joins the spellings and inflected forms of one word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from ordering.arrays import Flags, Integers, Rows, best_of_each
from ordering.compiled import compiled
from ordering.linkage import clusters
from ordering.text.morphology import stem
from ordering.text.names import forms_of_one_name
from ordering.text.stopwords import STOP_WORDS
from ordering.text.titles import without_outlet
from ordering.text.tokens import numbered, tokenize_as_spelled
from ordering.text.words import normalize

STOP_TERM = "-"  # all stop words are term 0, which is not counted
MOST_CACHED_STEMS = 100_000
HEADLINE_WORDS = 12  # of a text that has no title
CAPITALS_PER_SMALL_LETTER = 4  # at least, in a name


@dataclass(frozen=True)
class Terms:
    """The matrices have a row per text and a column per term."""

    counts: csr_array  # in the title and the body
    in_headline: Integers  # the part of each of those counts that is from the headline
    may_be_name: Flags  # hardly ever written small
    is_name: Flags  # and seen with a capital inside a sentence
    is_figure: Flags
    spellings: str
    spelled_at: Integers  # the start and end of each term's commonest spelling

    def spell(self, terms: Integers) -> list[str]:
        found = zip(self.spelled_at[terms].tolist(), self.is_name[terms].tolist(), strict=True)
        return [
            self.spellings[start:end] if name else self.spellings[start:end].lower() for (start, end), name in found
        ]


def count_terms(texts: Sequence[str], titles: Sequence[str]) -> Terms:
    tokens = tokenize_as_spelled(chain.from_iterable(zip(map(without_outlet, titles), texts, strict=True)))
    words = numbered(normalize(tokens.listing))
    stems = numbered(" ".join([STOP_TERM, *map(_stem, words.vocabulary)]))
    if _stem.cache_info().currsize > MOST_CACHED_STEMS:
        _stem.cache_clear()
    term_of, size = stems.ids[1:][words.ids], stems.listing.count(" ")

    uses, body_uses, inner_uses = _uses(tokens.ids, tokens.bounds, tokens.opens_sentence, len(term_of))
    letters = np.frombuffer(tokens.listing.encode("utf-32-le"), "<U1")
    starts = np.r_[0, np.flatnonzero(letters.view(np.uint32) == ord(" ")) + 1]
    initials = letters[starts[:-1]]
    # Only capitals in bodies outweigh small letters: titles often capitalise every word.
    votes = np.where(np.strings.isupper(initials), body_uses, -CAPITALS_PER_SMALL_LETTER * uses)
    may_be_name = (np.bincount(term_of, votes, size) >= 0) & (np.arange(size) > 0)
    if not words.listing.isascii():
        term_of = _with_names_joined(words.vocabulary, stems.ids[1:], may_be_name)[term_of]
    is_name = may_be_name & (np.bincount(term_of, inner_uses, size) > 0)
    is_figure = np.bincount(term_of, np.strings.isdigit(initials), size) > 0

    rows, in_headline = _count(tokens.ids, tokens.bounds, term_of, size)
    commonest, best = np.zeros(size, np.int64), best_of_each(term_of, body_uses + uses / 1000)
    commonest[term_of[best]] = best
    spelled_at = np.stack([starts[commonest], starts[np.minimum(commonest + 1, len(starts) - 1)] - 1], axis=1)
    counts = csr_array(rows[::-1], shape=(len(texts), size))
    return Terms(counts, in_headline, may_be_name, is_name, is_figure, tokens.listing, spelled_at)


def _with_names_joined(words: list[str], term_of: Integers, may_be_name: Flags) -> Integers:
    """For each term, the first of those that are forms of the same name."""
    names = np.flatnonzero(may_be_name[term_of])
    pairs = np.array(forms_of_one_name([words[name] for name in names.tolist()]), np.int64)
    groups = clusters(len(may_be_name), term_of[names[pairs]])
    return np.unique(groups, return_index=True)[1][groups].astype(np.int32)


@cache  # one rubric's words are mostly the next one's too
def _stem(word: str) -> str:
    return STOP_TERM if word in STOP_WORDS else stem(word)


@compiled
def _uses(ids: Integers, bounds: Integers, opens_sentence: Flags, size: int) -> tuple[Integers, Integers, Integers]:
    """How often each spelling occurs: in all, in bodies, and inside sentences. Titles and bodies alternate."""
    uses, body_uses, inner_uses = np.zeros(size, np.int64), np.zeros(size, np.int64), np.zeros(size, np.int64)
    for part in range(len(bounds) - 1):
        for at in range(bounds[part], bounds[part + 1]):
            uses[ids[at]] += 1
            body_uses[ids[at]] += part % 2
            inner_uses[ids[at]] += not opens_sentence[at]
    return uses, body_uses, inner_uses


@compiled
def _count(ids: Integers, bounds: Integers, term_of: Integers, size: int) -> tuple[Rows, Integers]:
    starts = np.zeros(len(bounds) // 2 + 1, np.int32)
    columns, counts = np.empty(len(ids), np.int32), np.empty(len(ids), np.float32)
    in_headline, cell_after = np.empty(len(ids), np.int32), np.zeros(size, np.int32)
    cells = 0
    for text in range(len(starts) - 1):
        start, body, end = bounds[2 * text], bounds[2 * text + 1], bounds[2 * text + 2]
        headline_end = body if body > start else start + HEADLINE_WORDS
        for at in range(start, end):
            term = term_of[ids[at]]
            if term:
                if cell_after[term] <= starts[text]:
                    columns[cells], counts[cells], in_headline[cells] = term, 0, 0
                    cells += 1
                    cell_after[term] = cells
                counts[cell_after[term] - 1] += 1
                in_headline[cell_after[term] - 1] += at < headline_end
        starts[text + 1] = cells
    return (starts, columns[:cells], counts[:cells]), in_headline[:cells]
