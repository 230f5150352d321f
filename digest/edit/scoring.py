"""How well each section's order keeps the gold classes together. Reads no text."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Min
from django.utils.translation import gettext as _

from digest.models import Digest, Entry, Section
from digest.strips import Band, bands_of, colours_for
from ordering.scores import chance_dispersion, neighbour_agreement, normalized_dispersion


@dataclass(frozen=True)
class Score:
    section_id: int
    stories: int
    documents: int  # copies and unlabelled texts included
    classes: list[str]  # of the scored texts, in reading order
    colours: dict[str, str]  # of every class in the digest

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


def score_sections(sections: Iterable[Section], colours: dict[str, str]) -> list[Score]:
    """Labelled leads, follow-ups and pattern rows are scored, in reading order; copies and trays are not."""
    ids = [section.pk for section in sections]
    classes, stories = defaultdict(list), defaultdict(set)
    documents = Counter(
        Entry.objects.filter(copy_of__story__section__in=ids).values_list("copy_of__story__section", flat=True)
    )
    shown = Entry.objects.filter(story__section__in=ids).order_by("story__position", "story", "position")
    for section_id, story_id, label in shown.values_list("story__section", "story", "document__label"):
        documents[section_id] += 1
        stories[section_id].add(story_id)
        if label:
            classes[section_id].append(label)
    return [Score(pk, len(stories[pk]), documents[pk], classes[pk], colours) for pk in ids]
