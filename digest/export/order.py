"""A digest's texts in reading order, without the texts themselves."""

from typing import NamedTuple

from django.db.models import Case, F, TextField, When
from django.db.models.functions import Left, Length

from digest.models import Digest
from digest.models.documents import HEADLINE_SOURCE_LENGTH


class Placed(NamedTuple):
    entry: int
    story: int
    section: int
    pattern: int | None
    role: str
    title: str
    opening: str  # of the text, where there is no title
    sentences: bytes
    restored: list[int] | None
    picked: list[int] | None
    edited_length: int


def reading_order(digest: Digest) -> list[Placed]:
    """One query, so that a drop made meanwhile cannot show a story twice or not at all."""
    opening = Case(
        When(document__title="", then=Left("document__text", HEADLINE_SOURCE_LENGTH)), output_field=TextField()
    )
    rows = (
        digest.entries.filter(story__isnull=False)
        .order_by("story__section__position", "story__section_id", "story__position", "story_id", "position", "id")
        .values_list(
            *("id", "story", "story__section", "story__pattern", "role", F("document__title"), opening),
            *("sentences", "restored", "chosen_sentences", Length("edited_text")),
        )
    )
    return [Placed(*row) for row in rows]
