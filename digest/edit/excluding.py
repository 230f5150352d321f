"""Leaving a text out of the digest, and bringing it back. Its copies follow it."""

from django.db.models import Max

from digest.edit.recording import Change, changed_elsewhere, changing
from digest.edit.tables import make_stories
from digest.models import Entry, Section, Story, User

STORY_FIELDS = ("section_id", "position", "theme", "moved_by_hand", "pattern_id")


def exclude(entry: Entry, *, by: User) -> list[Section]:
    """If it leads, the next text does. A story with no text left goes."""
    with changing(entry.digest, "exclude", by) as change:
        entry.refresh_from_db()
        if (story := entry.story) is None:
            raise changed_elsewhere()
        led = entry.role == Entry.Role.LEAD
        change.update(entry, story_id=None, tray=Entry.Tray.EXCLUDED)
        if (following := story.entries.order_by("position").first()) is None:
            change.delete(story, STORY_FIELDS)
        elif led:
            change.update(following, role=Entry.Role.LEAD)
    return [story.section]


def bring_back(entry: Entry, *, by: User) -> list[Section]:
    """Into the story and the place that it had."""
    with changing(entry.digest, "bring back", by) as change:
        entry.refresh_from_db()
        if entry.tray != Entry.Tray.EXCLUDED:
            raise changed_elsewhere()
        story = _former_story(entry, change)
        if entry.role != Entry.Role.PATTERN_ROW:
            _rejoin(entry, story, change)
        elif story.pattern_id:
            change.update(entry, story_id=story.pk, tray="")
        else:  # its table was unfolded meanwhile
            make_stories(story, [entry], change)
    return [story.section]


def _rejoin(entry: Entry, story: Story, change: Change) -> None:
    others = list(story.entries.order_by("position"))
    leads = not others or entry.position < others[0].position
    if others and leads:
        change.update(others[0], role=Entry.Role.FOLLOW_UP)
    taken = any(other.position == entry.position for other in others)
    position = others[-1].position + 1 if taken else entry.position
    role = Entry.Role.LEAD if leads else Entry.Role.FOLLOW_UP
    change.update(entry, story_id=story.pk, tray="", role=role, position=position)


def _former_story(entry: Entry, change: Change) -> Story:
    exclusions = entry.digest.edits.filter(action="exclude").order_by("-id")
    key = f"entry:{entry.pk}"
    # The others among these are edits that made it a lead.
    befores = (edit.before[key] for edit in exclusions.filter(before__has_key=key))
    story_id = next(before["story_id"] for before in befores if "story_id" in before)
    if story := Story.objects.filter(pk=story_id).first():
        return story
    fields = exclusions.filter(before__has_key=f"story:{story_id}")[0].before[f"story:{story_id}"]
    if Story.objects.filter(section=fields["section_id"], position=fields["position"]).exists():
        last = Story.objects.filter(section=fields["section_id"]).aggregate(last=Max("position"))["last"]
        fields |= {"position": last + Story.POSITION_STEP, "moved_by_hand": True}
    return change.create(Story, id=story_id, **fields)
