"""Which theme each story stands under, once some have been moved."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from digest.models import Digest, Story


def themes_of(digest: Digest) -> dict[int, dict[int, str]]:
    """By section and then by story, in reading order."""
    stories = Story.objects.filter(section__digest=digest).order_by("position", "id")
    by_section: dict[int, dict[int, tuple[str, bool]]] = defaultdict(dict)
    for section, story, theme, moved in stories.values_list("section", "id", "theme", "moved_by_hand"):
        by_section[section][story] = theme, moved
    return {pk: dict(zip(own, themes_in_place(list(own.values())), strict=True)) for pk, own in by_section.items()}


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
