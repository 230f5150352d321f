"""Which theme each story stands under, once some have been moved."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from digest.edit.outline import StoryRow

SECTIONS_KEPT = 64


def themes_of(stories: list[StoryRow]) -> list[str]:
    """Of a section's stories, in reading order."""
    return themes_in_place(tuple([(story.theme, story.moved_by_hand) for story in stories]))


@lru_cache(SECTIONS_KEPT)
def themes_in_place(stories: Sequence[tuple[str, bool]]) -> list[str]:
    """From each story's own theme and whether it was moved by hand, in reading order.

    A moved story joins the block that it is in. Between blocks, it keeps its theme only beside its own.
    Nothing is stored, so moving a story back restores the headings.
    """
    above, below = _last_unmoved(stories), _last_unmoved(reversed(stories))[::-1]
    runs = [list(run) for _, run in groupby(stories)]
    in_company = [len(run) > 1 for run in runs for _ in run]
    return [
        own if not moved or own in around else around[0] if around[0] == around[1] != "" else own * together
        for (own, moved), together, *around in zip(stories, in_company, above, below, strict=True)
    ]


def _last_unmoved(stories: Iterable[tuple[str, bool]]) -> list[str]:
    themes = [""]
    for theme, moved in stories:
        themes.append(themes[-1] if moved else theme)
    return themes[:-1]
