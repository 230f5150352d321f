"""A digest as plain data, in reading order."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Case, Count, F, TextField, When
from django.db.models.functions import Left

from digest.export.composition import VERSION, Card, Chapter, Composition, Counts
from digest.export.items import Items
from digest.export.passages import Chooser
from digest.export.tables import table_of, table_title
from digest.export.themes import themes_in_place
from digest.export.wording import wording_of
from digest.models import Digest, Document, Entry, Pattern
from digest.models.documents import HEADLINE_SOURCE_LENGTH


class Placed(NamedTuple):
    entry: int
    story: int
    section: int
    theme: str
    moved: bool
    pattern: int | None
    role: str
    title: str
    opening: str  # of the text, where there is no title
    sentences: bytes
    restored: list[int] | None


def compose(digest: Digest, window: Collection[int] | None = None) -> Composition:
    """The whole digest, worded in the active language.

    With a `window` of story ids, the other stories come with a title but no entries, and their texts are not read.
    """
    placed = _reading_order(digest)
    items = Items(digest, window)
    chooser = Chooser(digest)
    chapters: dict[int, Chapter] = {
        section.pk: {"id": section.pk, "name": section.name, "stories": []} for section in digest.sections.all()
    }
    cards: dict[int, Card] = {}
    retold = digest.entries.filter(sent_at__isnull=False).order_by("sent_at")
    sent = dict(retold.values_list("story", "sent_at"))  # a story was sent if any of its texts was
    tables: dict[int, list[Placed]] = defaultdict(list)
    unfilled = len(items.entries)
    for row in placed:
        if row.story not in cards:
            title = row.title or Document(text=row.opening).headline
            cards[row.story] = {
                "id": row.story,
                "title": title,
                "theme": "",
                "opens_theme": False,
                "entries": [],
                "table": None,
            }
            chapters[row.section]["stories"].append(cards[row.story])
        if row.pattern:
            tables[row.story].append(row)
            unfilled -= row.entry in items.entries
        elif unfilled:  # what follows the window cannot change it
            items.places[row.entry] = (row.story, row.title or cards[row.story]["title"])
            chosen = chooser.choose(row.entry, row.sentences, row.role == Entry.Role.LEAD, row.restored or ())
            if row.entry in items.entries:
                cards[row.story]["entries"].append(
                    items.item(row.entry, chosen, sent.get(row.story) if row.role == Entry.Role.LEAD else None)
                )
                unfilled -= 1

    patterns = {pattern.pk: pattern for pattern in Pattern.objects.filter(pk__in={row.pattern for row in placed})}
    for story, rows in tables.items():
        _fill_table(cards[story], patterns[rows[0].pattern or 0], rows, items)

    own_themes = {row.story: (row.theme, row.moved) for row in placed}
    for chapter in chapters.values():
        themes = themes_in_place([own_themes[card["id"]] for card in chapter["stories"]])
        for card, theme, above in zip(chapter["stories"], themes, ["", *themes], strict=False):
            card["theme"], card["opens_theme"] = theme, theme != above

    counts = _counts(digest)
    return {
        "version": VERSION,
        "title": digest.title,
        "language": digest.series.language,
        "text_mode": digest.text_mode,
        "counts": counts,
        "wording": wording_of(digest, counts),
        "sections": list(chapters.values()),
    }


def summary_of(digest: Digest) -> str:
    """The line that accounts for every document, without composing the rest."""
    return wording_of(digest, _counts(digest))["summary"]


def _fill_table(card: Card, pattern: Pattern, rows: list[Placed], items: Items) -> None:
    card["title"] = table_title(pattern, [row.title for row in rows])
    if entries := [items.entries[row.entry] for row in rows if row.entry in items.entries]:
        card["entries"] = [items.row(entry) for entry in entries]
        card["table"] = table_of(pattern, entries, card["entries"])


def _counts(digest: Digest) -> Counts:
    by_role = Counter(dict(digest.entries.filter(story__isnull=False).values_list("role").annotate(Count("pk"))))
    copies = digest.entries.filter(copy_of__story__isnull=False).count()
    return Counts(
        documents=by_role.total() + copies,
        stories=by_role[Entry.Role.LEAD],
        follow_ups=by_role[Entry.Role.FOLLOW_UP],
        rows=by_role[Entry.Role.PATTERN_ROW],
        copies=copies,
    )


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
            "story__pattern",
            "role",
            F("document__title"),
            opening,
            "sentences",
            "restored",
        )
    )
    return [Placed(*row) for row in rows]
