"""Changing a pattern's card."""

from collections.abc import Mapping

from digest.edit.moving import free_positions
from digest.edit.recording import Change, changed_elsewhere, changing
from digest.models import Entry, Section, Story, User


def name_columns(story: Story, names: Mapping[int, str], *, by: User) -> None:
    """By slot. The names belong to the pattern, so the series' next digests have them too."""
    with changing(story.section.digest, "name columns", by) as change:
        story.refresh_from_db()
        if (pattern := story.pattern) is None:
            raise changed_elsewhere()
        slots = range(len(pattern.parts) - 1)
        change.update(pattern, column_names=[names.get(slot, pattern.name_of(slot)) for slot in slots])


def take_out(row: Entry, *, by: User) -> list[Section]:
    """The row becomes a story of its own, after the table."""
    with changing(row.digest, "take out", by) as change:
        row.refresh_from_db()
        if row.story is None or row.role != Entry.Role.PATTERN_ROW:
            raise changed_elsewhere()
        make_stories(row.story, [row], change)
        return [row.story.section]


def unfold_table(story: Story, *, by: User) -> list[Section]:
    with changing(story.section.digest, "unfold table", by) as change:
        if not (rows := list(story.entries.filter(role=Entry.Role.PATTERN_ROW).order_by("position"))):
            raise changed_elsewhere()
        story.refresh_from_db()
        make_stories(story, rows, change)
    return [story.section]


def make_stories(table: Story, rows: list[Entry], change: Change) -> None:
    """Each row gets a card after the table's. If no row is left, the first gets the table's own card."""
    if rows[0].story_id == table.pk and table.entries.count() == len(rows):
        change.update(table, pattern_id=None)
        change.update(rows[0], role=Entry.Role.LEAD)
        rows = rows[1:]
    place = {"section_id": table.section_id, "theme": table.theme, "moved_by_hand": table.moved_by_hand}
    for row, position in zip(rows, free_positions(table, len(rows), change), strict=True):
        story = change.create(Story, position=position, **place)
        change.update(row, story_id=story.pk, tray="", role=Entry.Role.LEAD)
