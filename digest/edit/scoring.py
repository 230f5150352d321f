"""How good each section's order is: by its gold classes, or else by its neighbours' likeness. Reads no text."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from django.db.models import Min
from django.utils.translation import gettext as _

from digest.models import Digest, Entry
from digest.strips import Band, bands_of, colours_for
from ordering.scores import chance_dispersion, neighbour_agreement, normalized_dispersion

FEWEST_STORIES = 3  # for a likeness
MOST_WEAK_JOINS, STORIES_PER_WEAK_JOIN = 5, 4


@dataclass(frozen=True)
class Likeness:
    neighbours: float
    chance: float
    weakest: list[int]  # the stories that are least like the one above

    @property
    def times_chance(self) -> float:
        return self.neighbours / self.chance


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
        from ordering.sketches import likeness_of

        if self.classes or sum(map(bool, self.sketches.values())) < FEWEST_STORIES:
            return None
        joins, chance = likeness_of(list(self.sketches.values()))
        if chance < 1e-9:
            return None
        # A break between two runs of kin is as it should be. Of equal joins, one beside another weak one is worse.
        beside = [min(joins[max(0, at - 1) : at] + joins[at + 1 : at + 2]) for at in range(len(joins))]
        ranked = sorted(zip(joins, beside, list(self.sketches)[1:], strict=True))
        count = min(MOST_WEAK_JOINS, len(joins) // STORIES_PER_WEAK_JOIN)
        return Likeness(fmean(joins), chance, [story for join, _beside, story in ranked[:count] if join < chance])


def class_colours(digest: Digest) -> dict[str, str]:
    """A colour per class that no move changes. The classes of one rubric get neighbouring, and so distinct, colours."""
    labels = (
        digest.entries.exclude(document__label="")
        .values("document__label")
        .annotate(rubric=Min("sorted_into"))
        .order_by("rubric", "document__label")
        .values_list("document__label", flat=True)
    )
    return colours_for(labels)


def score_sections(ids: list[int], colours: dict[str, str]) -> list[Score]:
    """Labelled leads, follow-ups and pattern rows are scored, in reading order; copies and trays are not."""
    classes: dict[int, list[str]] = defaultdict(list)
    sketches: dict[int, dict[int, bytes]] = defaultdict(dict)
    documents = Counter(
        Entry.objects.filter(copy_of__story__section__in=ids).values_list("copy_of__story__section", flat=True)
    )
    shown = Entry.objects.filter(story__section__in=ids).order_by("story__position", "story", "position")
    for section_id, story_id, label, sketch in shown.values_list(
        "story__section", "story", "document__label", "sketch"
    ):
        documents[section_id] += 1
        sketches[section_id].setdefault(story_id, bytes(sketch))
        if label:
            classes[section_id].append(label)
    return [Score(pk, documents[pk], classes[pk], colours, sketches[pk]) for pk in ids]
