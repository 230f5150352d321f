"""Sentences that belong to an outlet and not to the news."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ordering.arrays import Flags, Integers
from ordering.compiled import compiled
from ordering.text.tokens import Tokens, tokenize

FEWEST_HOLDERS = 3
OPENING_SENTENCES, CLOSING_SENTENCES = 2, 8
OWN_SHARE = 0.15  # of a text's words
LONGEST_APPEAL, LONGEST_LONE_APPEAL = 45, 12  # words; a long one in one text may have news run into it
# An outlet speaking to its reader. Each is matched against a sentence's words, in lower case and without stops.
APPEALS = (
    r"^(?:please )?(?:subscribe (?:to|now|today|for|here)|sign up (?:now|here|today|(?:for|to) our)|click here)",
    r"^follow (?:us|\w+(?: \w+){0,3} (?:on (?:twitter|facebook|instagram|telegram|x)|for more))",
    r"^(?:read (?:more|also)|see also|share this (?:article|story|page)|download our|support our journalism)",
    r"^(?:copyright (?:c )?\d{4}|(?:additional )?reporting by .*(?:editing|writing) by|the post .* appeared first on)",
    r"^this (?:\w+ )?(?:material|report|article|content) .*may not be (?:copied|published|reproduced)",
    r"^(?:подпис(?:ывай|ывайте)с[яь]|подпишитесь|читайте|смотрите также|следите за (?:нами|новостями))",
    r"^(?:скачайте наше|нашли (?:ошибку|опечатку)|при (?:перепечатке|использовании|цитировании) .*ссылка)",
    r"\b(?:all rights reserved|все права защищены)",
    r"^(?:reuters?|ends|advertisement|реклама|поделиться)$",
)
APPEAL = re.compile("|".join(rf"{pattern}\b" for pattern in APPEALS))
# Every match opens with one of the first words or has one of the second. Few sentences of news do.
APPEAL_OPENINGS = frozenset(
    """
    please subscribe sign click follow read see share download support copyright additional reporting this reuter
    reuters ends advertisement подписывайся подписывайтесь подпишитесь читайте смотрите следите скачайте нашли при
    реклама поделиться
    """.split()  # noqa: SIM905
)
APPEAL_WORDS = frozenset(["reserved", "appeared", "защищены"])


class Boilerplate(NamedTuple):
    """A value per sentence."""

    holders: Integers  # how many texts have it, if they are otherwise unrelated; else 0
    appeals: Flags  # it stands near an end of its text, and speaks to the reader


def find_boilerplate(tokens: Tokens, starts: Integers, owners: Integers) -> Boilerplate:
    """Sentence i is tokens `starts[i]:starts[i + 1]` of text `owners[i]`."""
    opens, marks = (
        np.fromiter(map(cues.__contains__, tokens.vocabulary), bool) for cues in (APPEAL_OPENINGS, APPEAL_WORDS)
    )
    keys, has_cue = _keys(tokens.ids, starts, opens, marks)
    _, first, wording, holders = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    # A footer's holders each have many words that few of the others have. A much reprinted article's do not.
    has_own = _own_word_holders(tokens.ids, tokens.bounds, len(tokens.vocabulary))[owners] <= holders[wording] / 2
    unrelated = (holders >= FEWEST_HOLDERS) & (np.bincount(wording, has_own, len(holders)) >= 0.8 * holders)
    # A refrain within one text is not shared.
    unrelated &= np.bincount(wording, owners != owners[first][wording], len(holders)) >= FEWEST_HOLDERS - 1

    sentence, counts = np.arange(len(keys)), np.bincount(owners)
    place = sentence - (np.cumsum(counts) - counts)[owners]
    at_edge = (place < OPENING_SENTENCES) | (counts[owners] - place <= CLOSING_SENTENCES)
    appeal = np.zeros(len(holders), bool)
    for suspect in np.unique(wording[has_cue & at_edge & (np.diff(starts) <= LONGEST_APPEAL)]).tolist():
        ids = tokens.ids[starts[first[suspect]] : starts[first[suspect] + 1]].tolist()
        appeal[suspect] = bool(APPEAL.search(" ".join([tokens.vocabulary[word] for word in ids])))
    return Boilerplate((holders * unrelated)[wording], appeal[wording] & at_edge)


def find_footers(texts: list[list[str]]) -> Flags:
    """For the sentences of all these texts, whether each is safe to leave out: an appeal, or always beside one.

    A sentence that is merely shared, such as "Terms were not disclosed", is still a fact.
    """
    owners = np.repeat(np.arange(len(texts)), [len(sentences) for sentences in texts])
    tokens = tokenize(sentence for sentences in texts for sentence in sentences)
    by_text = replace(tokens, bounds=tokens.bounds[np.cumsum([0, *map(len, texts)])])
    found = find_boilerplate(by_text, tokens.bounds, owners)
    holders, lengths = found.holders, np.diff(tokens.bounds)
    appeals = found.appeals & ((holders > 0) | (lengths <= LONGEST_LONE_APPEAL))
    left_out = appeals.copy()
    goes_with = np.where(left_out & (holders > 0), holders, np.inf)
    for _ in range(CLOSING_SENTENCES):
        for here, there in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
            joins = ~left_out[here] & (owners[here] == owners[there]) & (holders[here] >= 0.8 * goes_with[there])
            left_out[here] |= joins
            goes_with[here] = np.where(joins, goes_with[there], goes_with[here])
    # If more goes with the appeals than is left, the text is a reprint under a byline. No text is left with nothing.
    left, gone_with = (
        np.bincount(owners, lengths * which, len(texts))[owners] for which in (~left_out, left_out & ~appeals)
    )
    left_out = np.where(gone_with < left, left_out, appeals)
    return np.asarray(left_out & (np.bincount(owners, ~left_out) > 0)[owners])


@compiled
def _keys(ids: Integers, starts: Integers, opens: Flags, marks: Flags) -> tuple[Integers, Flags]:
    keys, has_cue = np.zeros(len(starts) - 1, np.int64), np.zeros(len(starts) - 1, np.bool_)
    for sentence in range(len(keys)):
        key, cued = 0, starts[sentence] < starts[sentence + 1] and opens[ids[starts[sentence]]]
        for at in range(starts[sentence], starts[sentence + 1]):
            key, cued = ((key ^ (key >> 29)) + ids[at] + 1) * 0x2545F4914F6CDD1D, cued | marks[ids[at]]
        keys[sentence], has_cue[sentence] = key, cued
    return keys, has_cue


@compiled
def _own_word_holders(ids: Integers, bounds: Integers, width: int) -> Integers:
    """For each text, at most how many texts hold each of its rarest words."""
    holders, last = np.zeros(width, np.int64), np.full(width, -1)
    for text in range(len(bounds) - 1):
        for word in ids[bounds[text] : bounds[text + 1]]:
            holders[word], last[word] = holders[word] + (last[word] != text), text
    # Words are counted by their number of holders, in steps of a quarter of a doubling.
    powers, result = (4 * np.log2(np.maximum(holders, 1))).astype(np.int64), np.empty(len(bounds) - 1, np.int64)
    for text in range(len(result)):
        counts = np.zeros(128, np.int64)
        for word in ids[bounds[text] : bounds[text + 1]]:
            counts[powers[word]] += 1
        power, wanted = 0, max(3, OWN_SHARE * (bounds[text + 1] - bounds[text])) - counts[0]
        while wanted > 0 and power < len(counts) - 1:
            power += 1
            wanted -= counts[power]
        result[text] = np.ceil(2 ** ((power + 1) / 4)) - 1
    return result
