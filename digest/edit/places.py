"""What the operations share: room between stories, new stories, and keeping each story whole."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from django.db.models import Max, QuerySet

from digest.edit.recording import Change
from digest.models import Entry, Pattern, Section, Story

STRIDE = 2**16  # between stories that had to make room
LAST_COPY = 2**20  # as a position


def free_positions(others: QuerySet[Story], after: Story | None, count: int, change: Change) -> list[int]:
    """Among a section's other stories: after one of them, or at the top."""
    positions = others.values_list("position", flat=True)
    if after is None:
        top = positions.first() or 0
        return [top - Story.POSITION_STEP * number for number in range(count, 0, -1)]
    below = positions.filter(position__gt=after.position).first()
    step = Story.POSITION_STEP if below is None else (below - after.position) // (count + 1)
    if step:
        return [after.position + step * number for number in range(1, count + 1)]
    # Push the stories below a used-up gap down, only as far as the next roomy gap.
    least = after.position + count
    for story in others.filter(position__gt=after.position):
        if story.position >= (least := least + STRIDE):
            break
        change.update(story, position=least)
    change.flush()
    return free_positions(others, after, count, change)


def add_stories(
    change: Change,
    section: Section,
    groups: Sequence[list[Entry]],
    after: Story | None = None,
    patterns: Iterable[Pattern | None] = (),
) -> list[Story]:
    """A story for each group of entries, after a story and under its theme, or else at the end of the section."""
    change.flush()
    positions = free_positions(section.stories.all(), after or section.stories.last(), len(groups), change)
    like, kinds = {"theme": after.theme, "moved_by_hand": after.moved_by_hand} if after else {}, iter(patterns)
    stories = change.create(
        [Story(section=section, position=at, pattern=next(kinds, None), **like) for at in positions]
    )
    for story, entries in zip(stories, groups, strict=True):
        _put(story, entries, 0, change)
    return stories


def append_to(story: Story, entries: list[Entry], change: Change) -> None:
    change.flush()
    _put(story, entries, story.entries.aggregate(last=Max("position", default=-1))["last"] + 1, change)


def settle(stories: Collection[int | None], change: Change) -> None:
    """After entries have come or gone: the first of each story leads, and a story with none goes."""
    change.flush()
    entries = Entry.objects.filter(story__in=stories).select_related("story").only("role", "story__pattern")
    filled = set()
    for story, members in groupby(entries.order_by("story", "position", "id"), lambda entry: entry.story):
        assert story
        filled.add(story.pk)
        for position, entry in enumerate(members):
            change.update(entry, role=role_in(story, position))
    change.delete(list(Story.objects.filter(pk__in=set(stories) - filled)))


def role_in(story: Story, position: int) -> str:
    return Entry.Role.PATTERN_ROW if story.pattern_id else Entry.Role.FOLLOW_UP if position else Entry.Role.LEAD


def swap(old: Entry, new: Entry, change: Change) -> None:
    """A corrected text takes the place and the copies of the old one, which is excluded."""
    story = old.story
    assert story
    for copy in old.copies.all():
        change.update(copy, copy_of_id=new.pk)
    if story.pattern_id:
        add_stories(change, story.section, [[new]], story)
    else:
        change.update(new, story_id=story.pk, tray="", role=old.role, position=old.position)
    change.update(old, story_id=None, tray=Entry.Tray.EXCLUDED, cause=Entry.Cause.SUPERSEDED)
    settle([story.pk], change)


def _put(story: Story, entries: list[Entry], first: int, change: Change) -> None:
    for position, entry in enumerate(entries, first):
        change.update(
            entry, story_id=story.pk, tray="", copy_of_id=None, role=role_in(story, position), position=position
        )
