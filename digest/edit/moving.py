"""Moving a story within or between sections."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from digest.edit.recording import Change, changed_elsewhere, changing
from digest.errors import Refusal
from digest.models import Section, Story, User


def move_story(
    story: Story,
    *,
    section_id: int,
    after_id: int | None,
    by: User,
    before_id: int | None = None,
    request_id: UUID | None = None,
) -> list[Section]:
    """Put the story after another, or first in the section. Returns the sections whose order changed.

    Given `before_id`, the move is refused unless that story is next there: the place is not the one that was seen.
    A request that arrives twice is applied once.
    """
    digest = story.section.digest
    with changing(digest, "move", by, request_id) as change:
        story.refresh_from_db()
        source, target = story.section, digest.sections.filter(pk=section_id).first()
        if target is None:
            raise Refusal(_("That rubric is not in this digest."))
        if not change.already_applied:
            others = target.stories.exclude(pk=story.pk)
            position = _free_position(others, after_id, change)
            if before_id and others.filter(position__gt=position).values_list("id", flat=True).first() != before_id:
                raise changed_elsewhere()
            change.update(story, section_id=target.pk, position=position, moved_by_hand=True)
    return [target] if source == target else [source, target]


def free_positions(after: Story, count: int, change: Change) -> list[int]:
    """For new stories right after this one."""
    return _between(after.section.stories.all(), after.position, count, change)


def _free_position(others: QuerySet[Story], after_id: int | None, change: Change) -> int:
    positions = others.values_list("position", flat=True)
    if after_id is None:
        return (positions.first() or 0) - Story.POSITION_STEP
    above = positions.filter(pk=after_id).first()
    if above is None:
        raise changed_elsewhere()
    return _between(others, above, 1, change)[0]


def _between(others: QuerySet[Story], above: int, count: int, change: Change) -> list[int]:
    below = others.filter(position__gt=above).values_list("position", flat=True).first()
    step = Story.POSITION_STEP if below is None else (below - above) // (count + 1)
    if step:
        return [above + step * number for number in range(1, count + 1)]
    _spread_out(others, above, count, change)
    return _between(others, above, count, change)


def _spread_out(others: QuerySet[Story], above: int, room: int, change: Change) -> None:
    """Push the stories below a used-up gap down, only as far as the next roomy gap."""
    stride, least = 2**16, above + room
    for story in list(others.filter(position__gt=above)):
        least += stride
        if story.position >= least:
            break
        change.update(story, position=least)
