"""Keeping the outlines of open drafts in memory. After an edit, only the rows that it names are read again."""

import threading
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import Case, QuerySet, TextField, When
from django.db.models.functions import Left, Length

from digest.edit.outline import EntryRow, Outline, StoryRow, Texts
from digest.edit.recording import named_by
from digest.models import Digest, Entry, Story
from digest.models.documents import HEADLINE_SOURCE_LENGTH
from digest.models.sentences import RECORD
from ordering.repeats import NEVER_HIDDEN

DRAFTS_KEPT = 16
MOST_EDITS, MOST_ROWS = 200, 500  # with more, reading everything is as quick
TAKE_IN = "take in"  # it adds rows that its Edit does not name


@dataclass
class _Slot:
    outline: Outline | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


def outline_of(digest: Digest) -> Outline:
    """Once a digest is a draft, every change to what an outline holds must be recorded as an Edit."""
    slot = _slot(digest.pk, digest.created) if digest.state == Digest.State.DRAFT else _Slot()
    with slot.lock:
        outline = slot.outline or _read(digest)
        # Rows are read one query after another, so they agree only if no edit has come meanwhile.
        while (later := _followed(outline, digest)) is not outline:
            outline = later
        slot.outline = outline
    return outline


@lru_cache(DRAFTS_KEPT)
def _slot(digest_id: int, created: datetime) -> _Slot:
    return _Slot()


def _followed(outline: Outline, digest: Digest) -> Outline:
    since = digest.edits.filter(id__gte=outline.version).order_by("id")
    edits = list(since.values_list("id", "request_id", "action")[:MOST_EDITS])
    # Its own edit may have been rolled back.
    if outline.version and (not edits or edits.pop(0)[1] != outline.request_id):
        return _read(digest)
    if not edits:
        return outline
    version, request_id, _ = edits[-1]
    touched = defaultdict(set)
    for before, after in since.filter(id__range=(edits[0][0], version)).values_list("before", "after"):
        for name, pk in map(named_by, before | after):
            touched[name].add(pk)
    if any(action == TAKE_IN for *_, action in edits) or max(map(len, touched.values())) > MOST_ROWS:
        return _read(digest)

    changed: dict[str, Any] = {"version": version, "request_id": request_id}
    if touched["section"]:
        changed["sections"] = list(digest.sections.all())
    if ids := touched["story"]:
        changed["stories"] = _without(outline.stories, ids) | _stories(Story.objects.filter(pk__in=ids))
    if ids := touched["entry"]:
        changed["texts"] = Texts(_without(outline.texts.entries, ids) | _entries(Entry.objects.filter(pk__in=ids)))
    return replace(outline, **changed)


def _read(digest: Digest) -> Outline:
    version, request_id = digest.edits.order_by("id").values_list("id", "request_id").last() or (0, None)
    stories, entries = _stories(Story.objects.filter(section__digest=digest)), _entries(digest.entries.all())
    covers = defaultdict(list)
    for sentence, covered_by in digest.covers.values_list("sentence", "covered_by"):
        covers[sentence].append(covered_by)
    echoing = _echoing(entries, {*covers, *(key for keys in covers.values() for key in keys)})
    return Outline(version, request_id, list(digest.sections.all()), stories, Texts(entries), dict(covers), echoing)


def _stories(rows: QuerySet[Story]) -> dict[int, StoryRow]:
    return {row[1]: StoryRow._make(row) for row in rows.order_by().values_list(*StoryRow._fields)}


def _entries(rows: QuerySet[Entry]) -> dict[int, EntryRow]:
    untitled = When(document__title="", then=Left("document__text", HEADLINE_SOURCE_LENGTH))
    columns: dict[str, Any] = {name: name for name in EntryRow._fields} | {
        "picked": "chosen_sentences",
        "edited_length": Length("edited_text"),
        "label": "document__label",
        "title": "document__title",
        "opening": Case(untitled, output_field=TextField()),
    }
    return {row[1]: EntryRow._make(row) for row in rows.values_list(*columns.values())}


def _echoing(entries: dict[int, EntryRow], in_covers: set[int]) -> frozenset[int]:
    keys = {pk: {record[-1] for record in RECORD.iter_unpack(entry.sentences)} for pk, entry in entries.items()}
    counts = Counter(key for own in keys.values() for key in own)
    shared = (in_covers | {key for key, count in counts.items() if count > 1}) - {NEVER_HIDDEN}
    return frozenset(pk for pk, own in keys.items() if not shared.isdisjoint(own))


def _without(rows: dict[int, Any], ids: set[int]) -> dict[int, Any]:
    kept = rows.copy()
    for pk in ids:
        kept.pop(pk, None)
    return kept
