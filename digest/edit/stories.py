"""Which texts make a story, and which of them leads."""

from itertools import groupby

from django.utils.translation import gettext as _

from digest.edit.arguments import Id, Ids
from digest.edit.places import add_stories, append_to, settle
from digest.edit.recording import Change, changed_elsewhere
from digest.errors import Refusal
from digest.models import Entry, Story


def merge(change: Change, stories: Ids) -> None:
    """The first in reading order takes the others' texts and notes."""
    first, *others = merged = change.stories(stories)
    if not others:
        raise Refusal(_("Select two stories or more to merge."))
    if len({story.pattern_id for story in merged}) > 1:
        raise Refusal(_("A table can be merged only with a table of the same pattern. Unfold it first."))
    append_to(first, _entries_of(others, change), change)
    change.update(
        first,
        headline=next((story.headline for story in merged if story.headline), ""),
        note="\n\n".join(story.note for story in merged if story.note),
        top=any(story.top for story in merged),
    )
    change.delete(others)


def split(change: Change, entries: Ids) -> None:
    """The given texts of each story leave it, as one new story after it. A table's rows leave one by one."""
    for story, members in groupby(change.entries(entries), lambda entry: entry.story):
        if story is None:
            raise changed_elsewhere()
        leaving = list(members)
        _leave(story, [[row] for row in leaving] if story.pattern_id else [leaving], change)


def split_all(change: Change, stories: Ids) -> None:
    """Each text, or each row of a table, becomes a story."""
    for story, members in groupby(_entries_of(change.stories(stories), change), lambda entry: entry.story):
        assert story
        _leave(story, [[entry] for entry in members], change)


def make_lead(change: Change, entry: Id) -> None:
    """A follow-up becomes the lead. A copy takes the place of the text that it was folded under."""
    (chosen,) = change.entries([entry])
    if chosen.story:
        members = sorted(_entries_of([chosen.story], change), key=lambda member: member != chosen)
        for position, member in enumerate(members):
            change.update(member, position=position)
        settle([chosen.story_id], change)
        return
    shown = _shown_for(chosen, change)
    place = {"story_id": shown.story_id, "role": shown.role, "position": shown.position}
    for other in shown.copies.exclude(pk=entry):
        change.update(other, copy_of_id=entry)
    change.update(shown, story_id=None, copy_of_id=entry, role=Entry.Role.COPY, position=chosen.position)
    change.update(chosen, copy_of_id=None, **place)


def unfold(change: Change, entry: Id) -> None:
    """A copy becomes a follow-up, right after the text that it was folded under."""
    (copy,) = change.entries([entry])
    shown = _shown_for(copy, change)
    for later in Entry.objects.filter(story=shown.story_id, position__gt=shown.position):
        change.update(later, position=later.position + 1)
    change.update(
        copy, copy_of_id=None, story_id=shown.story_id, role=Entry.Role.FOLLOW_UP, position=shown.position + 1
    )


def _leave(story: Story, groups: list[list[Entry]], change: Change) -> None:
    """If nothing would be left, the first group keeps the card, with its note."""
    if story.entries.count() == sum(map(len, groups)):
        change.update(story, pattern_id=None)
        groups = groups[1:]
    add_stories(change, story.section, groups, story)
    settle([story.pk], change)


def _shown_for(copy: Entry, change: Change) -> Entry:
    """A row leaves its table first, since its copy may not fit the pattern."""
    if copy.copy_of is None:
        raise changed_elsewhere()
    if copy.copy_of.story is None:
        raise Refusal(_("This text is excluded. Bring it back first."))
    if copy.copy_of.role == Entry.Role.PATTERN_ROW:
        _leave(copy.copy_of.story, [[copy.copy_of]], change)
        change.flush()
        copy.copy_of.refresh_from_db()
    return copy.copy_of


def _entries_of(stories: list[Story], change: Change) -> list[Entry]:
    return change.entries(list(Entry.objects.filter(story__in=stories).values_list("id", flat=True)))
