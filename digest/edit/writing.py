"""The analyst's own words and choices. An empty text goes back to the original."""

from typing import Annotated

from pydantic import Field

from digest.edit.arguments import Count, Id, Ids, Line, Name, Text
from digest.edit.recording import Change, changed_elsewhere
from digest.models.sentences import unpacked


def set_headline(change: Change, story: Id, text: Line) -> None:
    """Print this in place of the lead's title."""
    change.update(change.stories([story])[0], headline=text)


def set_note(change: Change, stories: Ids, text: Text) -> None:
    """The analyst's note, which exports set apart."""
    for story in change.stories(stories):
        change.update(story, note=text)


def mark(change: Change, stories: Ids, top: bool | None = None, pinned: bool | None = None) -> None:
    """Top stories are listed first in exports. Pinned ones keep their places when a rubric is ordered again."""
    for story in change.stories(stories):
        change.update(story, **{name: on for name, on in (("top", top), ("pinned", pinned)) if on is not None})


def set_text(change: Change, entry: Id, text: Text) -> None:
    """Print this in place of the document's extract or text. It is never cut."""
    change.update(change.entries([entry])[0], edited_text=text)


def pick_sentences(
    change: Change, entry: Id, starts: Annotated[list[Count], Field(max_length=5000)] | None = None
) -> None:
    """The extract is the sentences that start at these characters. Without any list, it is chosen for you again."""
    (chosen,) = change.entries([entry])
    known = {sentence.start for sentence in unpacked(chosen.sentences)}
    change.update(chosen, chosen_sentences=None if starts is None else sorted(known.intersection(starts)))


def restore_passage(change: Change, entry: Id, start: Count, end: Count, restored: bool = True) -> None:
    """Keep the sentences between two characters whatever is said elsewhere, or let them be cut again."""
    (chosen,) = change.entries([entry])
    meant = {sentence.start for sentence in unpacked(chosen.sentences) if start <= sentence.start < end}
    before = set(chosen.restored or ())
    change.update(chosen, restored=sorted(before | meant if restored else before - meant) or None)


def name_columns(change: Change, story: Id, names: dict[str, Name]) -> None:
    """By slot number. The names belong to the pattern, so the series' next digests have them too."""
    if (pattern := change.stories([story])[0].pattern) is None:
        raise changed_elsewhere()
    slots = range(len(pattern.parts) - 1)
    change.update(pattern, column_names=[names.get(str(slot), pattern.name_of(slot)) for slot in slots])
