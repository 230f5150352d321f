"""Seeing and overruling how copies were folded."""

from django.utils.translation import gettext as _

from digest.edit.recording import Change, changed_elsewhere, changing
from digest.edit.tables import make_stories
from digest.errors import Refusal
from digest.models import Entry, Section, User
from ordering.differences import Difference, differences


def copy_differences(copy: Entry, shown: Entry) -> tuple[list[Difference], list[Difference]]:
    """In the headline, and in the text."""
    ours, theirs = shown.document, copy.document
    return differences(ours.title, theirs.title), differences(ours.text, theirs.text)


def make_lead(copy: Entry, *, by: User) -> list[Section]:
    """The copy takes the place of the text that it was folded under, which becomes a copy."""
    with changing(copy.digest, "make lead", by) as change:
        shown = _shown_for(copy, change)
        place = {"story_id": shown.story_id, "role": shown.role, "position": shown.position}
        for other in shown.copies.exclude(pk=copy.pk):
            change.update(other, copy_of_id=copy.pk)
        change.update(shown, story_id=None, copy_of_id=copy.pk, role=Entry.Role.COPY, position=copy.position)
        change.update(copy, copy_of_id=None, **place)
    return list(Section.objects.filter(stories=copy.story_id))


def unfold(copy: Entry, *, by: User) -> list[Section]:
    """The copy becomes a follow-up, right after the text that it was folded under."""
    with changing(copy.digest, "unfold", by) as change:
        shown = _shown_for(copy, change)
        for later in Entry.objects.filter(story=shown.story_id, position__gt=shown.position):
            change.update(later, position=later.position + 1)
        place = {"story_id": shown.story_id, "role": Entry.Role.FOLLOW_UP, "position": shown.position + 1}
        change.update(copy, copy_of_id=None, **place)
    return list(Section.objects.filter(stories=copy.story_id))


def _shown_for(copy: Entry, change: Change) -> Entry:
    """A row leaves its table first, since its copy may not fit the pattern."""
    copy.refresh_from_db()
    if copy.copy_of is None:
        raise changed_elsewhere()
    if copy.copy_of.story is None:
        raise Refusal(_("This text is excluded. Bring it back first."))
    if copy.copy_of.role == Entry.Role.PATTERN_ROW:
        make_stories(copy.copy_of.story, [copy.copy_of], change)
    return copy.copy_of
