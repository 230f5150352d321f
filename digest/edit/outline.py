"""A digest's stories and entries at one version, without their texts."""

import uuid
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from digest.models import Section
from digest.strips import colours_for


class StoryRow(NamedTuple):
    position: int
    id: int
    section: int
    pattern: int | None
    theme: str
    moved_by_hand: bool
    headline: str
    note: str
    top: bool
    pinned: bool


class EntryRow(NamedTuple):
    position: int
    id: int
    story: int | None
    copy_of: int | None
    tray: str
    role: str
    sorted_into: int | None
    sentences: bytes
    sketch: bytes
    restored: list[int] | None
    picked: list[int] | None
    sent_at: datetime | None
    edited_length: int
    label: str
    title: str
    opening: str  # of the text, where there is no title


@dataclass(frozen=True)
class Texts:
    """The part that a drop leaves as it is."""

    entries: dict[int, EntryRow]

    @cached_property
    def of_story(self) -> dict[int, list[EntryRow]]:
        grouped = defaultdict(list)
        for entry in sorted(entry for entry in self.entries.values() if entry.story):
            grouped[entry.story or 0].append(entry)
        return dict(grouped)

    @cached_property
    def copies_of(self) -> dict[int, list[int]]:
        grouped = defaultdict(list)
        for entry in sorted(entry for entry in self.entries.values() if entry.copy_of):
            grouped[entry.copy_of or 0].append(entry.id)
        return dict(grouped)

    @cached_property
    def copies_in_story(self) -> Counter[int]:
        stories = (self.entries[original].story for original, copies in self.copies_of.items() for _ in copies)
        return Counter(filter(None, stories))

    @cached_property
    def by_role(self) -> Counter[str]:
        return Counter(entry.role for entry in self.entries.values() if entry.story)

    @cached_property
    def by_tray(self) -> Counter[str]:
        return Counter(entry.tray for entry in self.entries.values())

    @cached_property
    def colours(self) -> dict[str, str]:
        """A colour per class that no move changes. A rubric's classes get neighbouring, and so distinct, colours."""
        classes = sorted({(entry.sorted_into or 0, entry.label) for entry in self.entries.values() if entry.label})
        return colours_for(dict.fromkeys(label for _, label in classes))


@dataclass(frozen=True)
class Outline:
    """Many requests share one, so none may change it."""

    version: int
    request_id: uuid.UUID | None  # of the edit that made that version
    sections: list[Section]
    stories: dict[int, StoryRow]
    texts: Texts
    covers: dict[int, list[int]]  # by sentence, those that say all that it does
    echoing: frozenset[int]  # the entries with a sentence that could hide another, or be hidden

    @cached_property
    def in_order(self) -> dict[int, list[StoryRow]]:
        """By section."""
        ordered: dict[int, list[StoryRow]] = {section.pk: [] for section in self.sections}
        for story in sorted(self.stories.values()):
            ordered[story.section].append(story)
        return ordered

    @cached_property
    def reading_order(self) -> list[tuple[StoryRow, list[EntryRow]]]:
        return [(story, self.texts.of_story[story.id]) for stories in self.in_order.values() for story in stories]
