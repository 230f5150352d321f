"""Which of a rubric's texts are rows of a pattern's table."""

from collections import Counter, defaultdict
from statistics import median
from typing import NamedTuple

from digest.models import Entry, Match, Pattern, Section
from digest.patterns import FEWEST_MESSAGES, miner_of
from ordering.text.stopwords import STOP_WORDS
from ordering.text.words import words

FEWEST_WORDS = 2
FEWEST_DIFFERENT_ROWS = 3
SHORTEST_ARTICLE, BYLINE = 30, 8  # words
SHORTEST_HEADLINE = 5  # words
TITLES_ALIKE = 0.3  # the share of them with one word in common


class Table(NamedTuple):
    pattern: Pattern
    rows: list[Entry]


def find_tables(section: Section, entries: list[Entry]) -> list[Table]:
    """Gives each row its values."""
    matches = Match.objects.filter(document__entries__sorted_into=section)
    pattern_of, alike = dict(matches.values_list("document", "pattern")), defaultdict(list)
    for entry in entries:
        if entry.document_id in pattern_of:
            alike[pattern_of[entry.document_id]].append(entry)
    tables = []
    for pattern in Pattern.objects.filter(pk__in=[pk for pk, rows in alike.items() if len(rows) >= FEWEST_MESSAGES]):
        miner = miner_of([pattern])
        found = {entry: miner.values(entry.document.message, 0) for entry in alike[pattern.pk]}
        rows = {entry: values for entry, values in found.items() if values is not None}
        if len(rows) >= FEWEST_MESSAGES and _are_notices(pattern, rows):
            for entry, values in rows.items():
                entry.values = values
            tables.append(Table(pattern, sorted(rows, key=lambda entry: entry.document.time_rank)))
    return tables


def _are_notices(pattern: Pattern, rows: dict[Entry, list[str]]) -> bool:
    lengths = [len(words(part)) for part in pattern.parts]
    if sum(lengths) < FEWEST_WORDS or len(set(map(tuple, rows.values()))) < FEWEST_DIFFERENT_ROWS:
        return False
    varying = [slot for slot, values in enumerate(zip(*rows.values(), strict=True)) if len(set(values)) > 1]
    in_body = any(min(sum(lengths[: slot + 1]), sum(lengths[slot + 1 :])) >= BYLINE for slot in varying)
    # Else it is one article, under several bylines.
    return (in_body or sum(lengths) < SHORTEST_ARTICLE) and not _titles_are_the_news(rows)


def _titles_are_the_news(rows: dict[Entry, list[str]]) -> bool:
    """Some feeds put a form, such as a link and a count of comments, under every real headline."""
    titles = [words(entry.document.title) if entry.document.text else [] for entry in rows]
    if median(map(len, titles)) < SHORTEST_HEADLINE:
        return False
    counts = Counter(word for title in titles for word in set(title) - STOP_WORDS)
    quoting = sum(
        bool(set(title) & set(words(entry.document.text)) - STOP_WORDS)
        for title, entry in zip(titles, rows, strict=True)
    )
    return max(quoting, *counts.values(), 0) < max(FEWEST_DIFFERENT_ROWS, TITLES_ALIKE * len(titles))
