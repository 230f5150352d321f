"""A digest as plain data, in reading order."""

from collections import defaultdict
from collections.abc import Collection
from datetime import tzinfo
from typing import NamedTuple

from django.db.models import Case, F, Q, TextField, When
from django.db.models.functions import Left

from digest.export.composition import VERSION, Card, Chapter, Composition, Counts, Item, Source
from digest.export.passages import Chooser, Chosen, as_printed, paragraphs_of
from digest.export.themes import themes_in_place
from digest.export.wording import printed_date, wording_of
from digest.models import Digest, Document, Entry
from digest.models.documents import HEADLINE_SOURCE_LENGTH


class Placed(NamedTuple):
    entry: int
    story: int
    section: int
    theme: str
    moved: bool
    role: str
    title: str
    opening: str  # of the text, where there is no title
    sentences: bytes


def compose(digest: Digest, window: Collection[int] | None = None) -> Composition:
    """The whole digest, worded in the active language.

    With a `window` of story ids, the other stories come with a title but no entries, and their texts are not read.
    """
    placed = _reading_order(digest)
    items = _Items(digest, window)
    chooser = Chooser(digest)
    chapters: dict[int, Chapter] = {
        section.pk: {"id": section.pk, "name": section.name, "stories": []} for section in digest.sections.all()
    }
    cards: dict[int, Card] = {}
    unfilled = len(items.documents)
    for row in placed:
        if row.story not in cards:
            title = row.title or Document(text=row.opening).headline
            cards[row.story] = {"id": row.story, "title": title, "theme": "", "opens_theme": False, "entries": []}
            chapters[row.section]["stories"].append(cards[row.story])
        if unfilled:  # what follows the window cannot change it
            chosen = chooser.choose(row.sentences, leads_story=row.role == Entry.Role.LEAD)
            if row.entry in items.documents:
                cards[row.story]["entries"].append(items.item(row.entry, chosen))
                unfilled -= 1

    own_themes = {row.story: (row.theme, row.moved) for row in placed}
    for chapter in chapters.values():
        themes = themes_in_place([own_themes[card["id"]] for card in chapter["stories"]])
        for card, theme, above in zip(chapter["stories"], themes, ["", *themes], strict=False):
            card["theme"], card["opens_theme"] = theme, theme != above

    copies = digest.entries.filter(copy_of__story__isnull=False).count()
    counts = Counts(
        documents=len(placed) + copies, stories=len(cards), follow_ups=len(placed) - len(cards), copies=copies
    )
    return {
        "version": VERSION,
        "title": digest.title,
        "language": digest.series.language,
        "text_mode": digest.text_mode,
        "counts": counts,
        "wording": wording_of(digest, counts),
        "sections": list(chapters.values()),
    }


def _reading_order(digest: Digest) -> list[Placed]:
    """One query, so that a drop made meanwhile cannot show a story twice or not at all."""
    opening = Case(
        When(document__title="", then=Left("document__text", HEADLINE_SOURCE_LENGTH)), output_field=TextField()
    )
    rows = (
        digest.entries.filter(story__isnull=False)
        .order_by("story__section__position", "story__section_id", "story__position", "story_id", "position")
        .values_list(
            "id",
            "story",
            "story__section",
            "story__theme",
            "story__moved_by_hand",
            "role",
            F("document__title"),
            opening,
            "sentences",
        )
    )
    return [Placed(*row) for row in rows]


class _Items:
    """The documents in the window, by entry."""

    def __init__(self, digest: Digest, window: Collection[int] | None) -> None:
        entries = digest.entries.select_related("document").only("copy_of", "digest", "document")
        if window is None:
            entries = entries.filter(tray="")
        else:
            entries = entries.filter(Q(story__in=window) | Q(copy_of__story__in=window))
        self.zone = digest.series.zone
        self.documents: dict[int, Document] = {}
        self.copies: dict[int, list[Document]] = defaultdict(list)
        for entry in entries.order_by("position"):
            if entry.copy_of_id:
                self.copies[entry.copy_of_id].append(entry.document)
            else:
                self.documents[entry.pk] = entry.document

    def item(self, entry: int, chosen: list[Chosen]) -> Item:
        document = self.documents[entry]
        paragraphs = paragraphs_of(document.text, chosen)
        return {
            **_source(document, self.zone),
            "language": document.language,
            "label": document.label,
            "text": as_printed(paragraphs),
            "paragraphs": paragraphs,
            "copies": [_source(copy, self.zone) for copy in self.copies[entry]],
        }


def _source(document: Document, zone: tzinfo) -> Source:
    return {
        "document": document.pk,
        "title": document.headline,
        "outlet": document.credit,
        "url": document.link,
        "published": document.published.astimezone(zone).isoformat() if document.published else None,
        "date": printed_date(document.published, zone),
    }
