"""The job for one rubric: group its texts into stories, order them, and choose their extracts."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext

import ordering
from digest import jobs
from digest.build.starting import build_jobs
from digest.build.tables import find_tables
from digest.embedding import embeddings_of
from digest.errors import Refusal
from digest.models import Digest, Document, Entry, Job, Pattern, Rubric, Section, Story
from digest.models.sentences import extract_candidates, own_sentences, with_lengths
from ordering.choices import MOST_TEXTS_IN_MATRIX, SEMANTIC, can_order

STALE_WEIGHT = 0.01  # of a text with nothing new since it was sent, so that it neither leads nor opens the rubric


class Card(NamedTuple):
    theme: str
    entries: list[Entry]
    pattern: Pattern | None


def arrange_section(job: Job) -> None:
    section = Section.objects.select_related("rubric").get(jobs=job)
    rubric = section.rubric or Rubric()
    section.method = job.arguments.get("method") or rubric.method
    section.similarity = job.arguments.get("similarity") or rubric.similarity
    waiting = section.sorted_entries.filter(tray=Entry.Tray.UNSORTED).order_by("id")
    entries = list(waiting.select_related("document").defer("document__label"))
    jobs.update(job, percent=10)
    news = {entry: extract_candidates(entry.document.text, entry.sentences) for entry in entries}
    cards = _cards(job, section, news)
    jobs.update(job, percent=60)
    # A row needs an extract of its own too, in case it is taken out of its table.
    stories = [
        story for card in cards for story in ([[row] for row in card.entries] if card.pattern else [card.entries])
    ]
    _choose_extracts(stories, news, section.digest.series.extract_length)
    jobs.update(job, percent=85)

    with jobs.finishing(job):
        # Locked, so that of two rubrics that finish together, the second sees the first.
        digest = Digest.objects.select_for_update().get(pk=section.digest_id)
        section.save(update_fields=["method", "similarity"])
        _create_stories(section, cards)
        if not build_jobs(digest).exclude(state=Job.State.DONE).exists():
            digest.state = Digest.State.DRAFT
            digest.save(update_fields=["state"])


def _cards(job: Job, section: Section, news: dict[Entry, list[str]]) -> list[Card]:
    """A table is ordered as its first row would be, and then stands after any story that this row was put in."""
    tables = {table.rows[0]: table for table in find_tables(section, list(news))}
    entries = [entry for entry in news if entry.values is None or entry in tables]
    arranged = _arrange(job, section, {entry: news[entry] for entry in entries})
    leads, themed = set(arranged.leads), list[tuple[int, list[Entry], Pattern | None]]()
    for _, members in groupby(arranged.order, arranged.stories.__getitem__):
        run = sorted(members, key=lambda at: (at not in leads, entries[at].document.time_rank))
        theme, told = arranged.themes[run[0]], [entries[at] for at in run]
        if story := [entry for entry in told if entry not in tables]:
            themed.append((theme, story, None))
        themed += [(theme, tables[entry].rows, tables[entry].pattern) for entry in told if entry in tables]
    # A lone story's headline says more than a few words would.
    sizes = Counter(theme for theme, _, _ in themed)
    return [Card(arranged.theme_names[theme] * (sizes[theme] > 1), told, pattern) for theme, told, pattern in themed]


def _arrange(job: Job, section: Section, news: dict[Entry, list[str]]) -> "ordering.Arrangement":
    """Texts are ordered without their boilerplate, which would join those of one outlet."""
    entries = list(news)
    method, similarity = section.method, section.similarity
    if not can_order(len(entries), method, similarity):
        message = gettext("%(count)d texts are too many: only Auto with Lexical or Semantic orders more than %(most)d.")
        raise Refusal(message % {"count": len(entries), "most": MOST_TEXTS_IN_MATRIX})
    embeddings = None
    if similarity == SEMANTIC:
        documents = Document.objects.filter(entries__sorted_into=section, entries__tray=Entry.Tray.UNSORTED)
        vectors = embeddings_of(documents, job, range(10, 55))
        embeddings = [vectors[entry.document_id] for entry in entries]
    copies = Counter(section.sorted_entries.values_list("copy_of", flat=True))
    return ordering.arrange(
        ["\n".join(own_sentences(entry.document.text, entry.sentences)) for entry in entries],
        titles=[entry.document.title for entry in entries],
        method=method,
        similarity=similarity,
        weights=[STALE_WEIGHT if entry.sent_at and not news[entry] else 1 + copies[entry.pk] for entry in entries],
        embeddings=embeddings,
    )


def _choose_extracts(stories: list[list[Entry]], news: dict[Entry, list[str]], length: int) -> None:
    from ordering.extracts import Text, choose_extracts

    chosen = choose_extracts(
        [[Text(entry.document.title, news[entry]) for entry in story] for story in stories], length
    )
    for entry, lengths in zip((entry for story in stories for entry in story), chosen, strict=True):
        entry.sentences = with_lengths(entry.sentences, *lengths)


def _create_stories(section: Section, cards: list[Card]) -> None:
    rows = Story.objects.bulk_create(
        Story(section=section, position=place * Story.POSITION_STEP, theme=card.theme, pattern=card.pattern)
        for place, card in enumerate(cards)
    )
    for story, card in zip(rows, cards, strict=True):
        for position, entry in enumerate(card.entries):
            entry.story, entry.tray, entry.position = story, "", position
            entry.role = (
                Entry.Role.PATTERN_ROW if card.pattern else Entry.Role.FOLLOW_UP if position else Entry.Role.LEAD
            )
    # An upsert, because bulk_update builds a CASE with a branch per row and is many times slower.
    Entry.objects.bulk_create(
        (entry for card in cards for entry in card.entries),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["story", "tray", "position", "role", "sentences", "values"],
    )
