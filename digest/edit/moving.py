"""Moving stories within or between sections, and moving sections."""

from digest.edit.arguments import Id, Ids
from digest.edit.places import free_positions
from digest.edit.recording import Change, changed_elsewhere


def move(change: Change, stories: Ids, section: Id, after: Id | None = None, before: Id | None = None) -> None:
    """Put stories after another, or first in the section. Refused if `before` is given and is not next there."""
    moved, target = change.stories(stories), change.section(section)
    others = target.stories.exclude(pk__in=stories)
    above = others.filter(pk=after).first() if after else None
    if after and above is None:
        raise changed_elsewhere()
    positions = free_positions(others, above, len(moved), change)
    if before and others.filter(position__gt=positions[-1]).values_list("id", flat=True).first() != before:
        raise changed_elsewhere()
    for story, position in zip(moved, positions, strict=True):
        change.update(story, section_id=target.pk, position=position, moved_by_hand=True)


def move_section(change: Change, section: Id, after: Id | None = None) -> None:
    """Put a rubric after another, or first, in this digest only."""
    moved = change.section(section)
    order = list(change.digest.sections.exclude(pk=section))
    if after == section:
        return
    order.insert(order.index(change.section(after)) + 1 if after else 0, moved)
    for position, own in enumerate(order, 1):
        change.update(own, position=position)
