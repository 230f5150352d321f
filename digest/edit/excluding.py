"""Moving texts between stories and trays. Copies follow the text that they reprint."""

from collections import Counter, defaultdict

from django.db.models import Q
from django.utils import timezone

from digest.edit.arguments import Count, Id, Ids
from digest.edit.places import add_stories, settle
from digest.edit.recording import Change, Fields, changed_elsewhere, named_by
from digest.models import Entry, Story


def exclude(change: Change, entries: Ids) -> None:
    """If one leads, the next text does. A story with no text left goes."""
    chosen = change.entries(entries)
    if any(entry.story_id is None and entry.tray != Entry.Tray.UNSORTED for entry in chosen):
        raise changed_elsewhere()
    stories, now = {entry.story_id for entry in chosen}, timezone.now()
    for entry in chosen:
        change.update(entry, story_id=None, tray=Entry.Tray.EXCLUDED, excluded_at=now)
    settle(stories - {None}, change)


def exclude_stories(change: Change, stories: Ids) -> None:
    """With all their texts."""
    exclude(change, list(Entry.objects.filter(story__in=change.stories(stories)).values_list("id", flat=True)))


def keep_top(change: Change, section: Id, count: Count) -> None:
    """Exclude all but the stories with the most documents. Top, pinned and annotated ones stay in any case."""
    stories = list(change.section(section).stories.all())
    shown = Entry.objects.filter(Q(story__section=section) | Q(copy_of__story__section=section))
    sizes = Counter(own or copied for own, copied in shown.values_list("story", "copy_of__story"))
    wanted = {story for story in stories if story.top or story.pinned or story.note}
    # A table is one item, however many rows it has.
    ranked = sorted(stories, key=lambda story: (story not in wanted, -1 if story.pattern_id else -sizes[story.pk]))
    exclude_stories(change, [story.pk for story in ranked[max(count, len(wanted)) :]])


def bring_back(change: Change, entries: Ids) -> None:
    """Into the stories and places that they had. One that never had a place goes to its rubric, or is unsorted."""
    chosen = change.entries(entries)
    if any(entry.tray != Entry.Tray.EXCLUDED for entry in chosen):
        raise changed_elsewhere()
    story_ids, gone = _history(chosen, change)
    stories = Story.objects.filter(section__digest=change.digest).in_bulk(set(story_ids.values()))
    stories |= _remade({pk: gone[pk] for pk in set(story_ids.values()) - set(stories) if pk in gone}, change)
    homeless = defaultdict(list)
    for entry in chosen:
        story = stories.get(story_ids.get(entry.pk))
        change.update(entry, excluded_at=None)
        if story and bool(story.pattern_id) == (entry.role == Entry.Role.PATTERN_ROW):
            change.update(entry, story_id=story.pk, tray="")
        elif section := story.section if story else entry.sorted_into:
            homeless[section, story].append([entry])
        else:
            change.update(entry, tray=Entry.Tray.UNSORTED, role=Entry.Role.LEAD)
    for (section, story), groups in homeless.items():
        add_stories(change, section, groups, story)
    settle(stories, change)


def sort_into(change: Change, entries: Ids, section: Id) -> None:
    """From a tray to the end of a rubric, each as a story."""
    chosen = change.entries(entries)
    if any(entry.tray not in (Entry.Tray.UNSORTED, Entry.Tray.EXCLUDED) for entry in chosen):
        raise changed_elsewhere()
    for entry in chosen:
        change.update(entry, excluded_at=None)
    add_stories(change, change.section(section), [[entry] for entry in chosen])


def _history(entries: list[Entry], change: Change) -> tuple[dict[int, int], dict[int, Fields]]:
    """The story that each entry was last excluded from, and the stories that exclusions removed."""
    story_ids, gone, wanted = {}, {}, {entry.pk for entry in entries}
    exclusions = change.digest.edits.filter(action__in=("exclude", "exclude_stories", "keep_top"), is_undo=False)
    for before, after in exclusions.order_by("id").values_list("before", "after"):
        for key, fields in before.items():
            name, pk = named_by(key)
            if name == "story" and key not in after:
                gone[pk] = fields
            elif name == "entry" and pk in wanted and fields.get("story_id"):
                story_ids[pk] = fields["story_id"]
    return story_ids, gone


def _remade(gone: dict[int, Fields], change: Change) -> dict[int, Story]:
    sections = set(change.digest.sections.values_list("id", flat=True))
    stories = [Story(pk=pk, **fields) for pk, fields in gone.items() if fields["section_id"] in sections]
    taken = set(Story.objects.filter(section__in=sections).values_list("section", "position"))
    for story in stories:
        while (story.section_id, story.position) in taken:
            story.position += 1
        taken.add((story.section_id, story.position))
    return {story.pk: story for story in change.create(stories)}
