"""How good each section's order is: by its gold classes, or else by its neighbours' likeness. Reads no text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean

from django.utils.translation import gettext as _

from digest.edit.outline import Outline
from digest.strips import Band, bands_of
from ordering.scores import chance_dispersion, neighbour_agreement, normalized_dispersion

SECTIONS_KEPT = 64
FEWEST_STORIES = 3  # for a likeness
MOST_WEAK_JOINS, STORIES_PER_WEAK_JOIN = 5, 4


@dataclass(frozen=True)
class Likeness:
    neighbours: float
    chance: float
    weakest: list[int]  # the stories that are least like the one above


@dataclass(frozen=True)
class Score:
    section_id: int
    documents: int  # copies and unlabelled texts included
    classes: list[str]  # of the scored texts, in reading order
    colours: dict[str, str]  # of every class in the digest
    sketches: dict[int, bytes]  # by story, in reading order

    @property
    def undefined_because(self) -> str:
        distinct = len(set(self.classes))
        if distinct == 0:
            return _("No score: no text here has a gold class.")
        if distinct == 1:
            return _("No score: there is only one class here, so every order is as good as another.")
        if distinct == len(self.classes):
            return _("No score: each class here has a single text, so there is nothing to keep together.")
        return ""

    @property
    def dispersion(self) -> float:
        return normalized_dispersion(self.classes)

    @property
    def chance(self) -> float:
        return chance_dispersion(self.classes)

    @property
    def agreement(self) -> float:
        return neighbour_agreement(self.classes)

    @property
    def bands(self) -> list[Band]:
        return bands_of(self.classes, self.colours)

    @cached_property
    def likeness(self) -> Likeness | None:
        """Only where there are no gold classes to go by."""
        return None if self.classes else _likeness(tuple(self.sketches), tuple(self.sketches.values()))


def score_sections(outline: Outline, ids: Iterable[int]) -> list[Score]:
    """Labelled leads, follow-ups and pattern rows are scored, in reading order; copies and trays are not."""
    texts, scores = outline.texts, []
    for section in ids:
        stories = [story.id for story in outline.in_order[section]]
        members = [texts.of_story[story] for story in stories]
        classes = [entry.label for entries in members for entry in entries if entry.label] if texts.colours else []
        documents = sum(map(len, members)) + sum(texts.copies_in_story.get(story, 0) for story in stories)
        sketches = {story: entries[0].sketch for story, entries in zip(stories, members, strict=True)}
        scores.append(Score(section, documents, classes, texts.colours, sketches))
    return scores


@lru_cache(SECTIONS_KEPT)  # every analyst on a draft asks for the same ones
def _likeness(stories: tuple[int, ...], sketches: tuple[bytes, ...]) -> Likeness | None:
    from ordering.sketches import likeness_of

    if sum(map(bool, sketches)) < FEWEST_STORIES:
        return None
    joins, chance = likeness_of(sketches)
    if chance < 1e-9:
        return None
    # A break between two runs of kin is as it should be. Of equal joins, one beside another weak one is worse.
    beside = [min(joins[max(0, at - 1) : at] + joins[at + 1 : at + 2]) for at in range(len(joins))]
    ranked = sorted(zip(joins, beside, stories[1:], strict=True))
    count = min(MOST_WEAK_JOINS, len(joins) // STORIES_PER_WEAK_JOIN)
    return Likeness(fmean(joins), chance, [story for join, _beside, story in ranked[:count] if join < chance])
