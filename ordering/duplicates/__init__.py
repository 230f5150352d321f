"""Finding reprints."""

from collections.abc import Iterable

import numpy as np

from ordering.arrays import Flags, Integers, number_by_appearance
from ordering.boilerplate import find_boilerplate
from ordering.duplicates import verdicts
from ordering.duplicates.alignment import FIRST_AT, MISSPELT, SAME, Words, align
from ordering.duplicates.candidates import candidates
from ordering.inputs import checked_texts, checked_titles, distinct_sorted
from ordering.linkage import clusters
from ordering.text.decisive import FIGURE
from ordering.text.kinds import kinds_of
from ordering.text.tokens import Tokens, normalized, tokenize_as_spelled
from ordering.text.words import SHORT_TEXT

SHORTEST_SHARED = 8  # words in a shared sentence, for it to be ignored


def find_duplicates(texts: Iterable[str], titles: Iterable[str | None] | None = None) -> list[int]:
    """A group number per text, counted from 0 in input order. A text and its reprints share one."""
    listed = checked_texts(texts)
    headlines = checked_titles(titles, len(listed))
    bodies = [title if not text or text.isspace() else text for title, text in zip(headlines, listed, strict=True)]
    kept, numbers = distinct_sorted(bodies, headlines)
    spelled = tokenize_as_spelled(bodies[index] for index in kept)
    tokens = normalized(spelled)
    kinds = kinds_of(spelled, tokens)
    is_figure = kinds == FIGURE
    ignored = _boilerplate_words(tokens, is_figure)
    sizes, figures = np.diff(tokens.bounds) - _counted(ignored, tokens.bounds), _counted(is_figure, tokens.bounds)

    pairs = candidates(tokens, ignored, np.argsort(-sizes, kind="stable"))
    letters = np.frombuffer(tokens.listing.encode("utf-16-le"), np.uint16).copy()
    letter_starts = np.r_[0, np.flatnonzero(letters == ord(" ")) + 1]
    counts = align(
        Words(tokens.ids, tokens.bounds, kinds, ignored, tokens.opens_sentence, letters, letter_starts), pairs
    )
    copy_sizes, original_sizes = sizes[pairs].T
    matched = verdicts.bodies_match(counts, copy_sizes, original_sizes)
    # A part is a copy if it opens alike, and is not one of several in a round-up.
    opening = np.diff(tokens.bounds)[pairs[:, 1]] - original_sizes + verdicts.OPENING
    is_part = (counts[:, FIRST_AT] <= opening) | (counts[:, SAME] >= 0.6 * original_sizes)
    in_round_up = verdicts.round_ups(pairs, counts, matched, len(sizes))[pairs[:, 1]]
    matched &= (is_part & ~in_round_up) | (copy_sizes >= 0.95 * original_sizes)

    # A shortened or short text has one original, or it could join two that differ. A whole article may have several.
    is_whole = (copy_sizes >= 0.9 * original_sizes) & (copy_sizes > SHORT_TEXT)
    scanned = verdicts.is_scanned(counts, copy_sizes)
    links: list[tuple[int, int]] = []
    for pair in np.flatnonzero(matched).tolist():
        copy, original = pairs[pair].tolist()
        if links and links[-1][0] == copy and not is_whole[pair]:
            continue
        one, other = (verdicts.Text(headlines[kept[text]], bodies[kept[text]]) for text in (copy, original))
        is_clean_and_short = sizes[original] <= SHORT_TEXT and not counts[pair, MISSPELT]
        if is_clean_and_short and not verdicts.signs_match(one, other):
            continue
        if verdicts.titles_match(one, other, sizes[copy], figures[copy] > sizes[copy] / 6, scanned[pair]):
            links.append((copy, original))
    groups = clusters(len(kept), links)
    return list(number_by_appearance(groups[numbers]).tolist())


def _boilerplate_words(tokens: Tokens, is_figure: Flags) -> Flags:
    starts = np.r_[np.flatnonzero(tokens.opens_sentence), len(tokens.ids)]
    owners = np.searchsorted(tokens.bounds, starts[:-1], side="right") - 1
    found, lengths = find_boilerplate(tokens, starts, owners), np.diff(starts)
    # What notices share, such as a date of payment, is a fact of each.
    has_figure = _counted(is_figure, starts) > 0
    ignored = found.appeals | ((found.holders > 0) & (lengths >= SHORTEST_SHARED) & ~has_figure)
    # A text that is all boilerplate is compared whole.
    return np.repeat(ignored & (np.bincount(owners, ~ignored) > 0)[owners], lengths)


def _counted(flags: Flags, bounds: Integers) -> Integers:
    return np.diff(np.searchsorted(np.flatnonzero(flags), bounds))
