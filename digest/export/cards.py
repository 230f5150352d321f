"""Stories as the composition holds them."""

from collections.abc import Mapping

from digest.edit.outline import EntryRow, Outline, StoryRow
from digest.export.composition import Card
from digest.export.items import Items
from digest.export.passages import Chooser
from digest.export.tables import table_of, table_title
from digest.models import Digest, Document, Pattern


def filled_cards(digest: Digest, outline: Outline, items: Items) -> dict[int, Card]:
    """Those of the items' stories, in reading order."""
    chooser, cards = Chooser(digest, outline.covers), dict[int, Card]()
    for story, rows in outline.reading_order:
        if len(cards) == len(items.stories):  # what follows cannot change them
            break
        if story.id in items.stories:
            cards[story.id] = card = bare_card(story, rows, items.patterns)
            if story.pattern:
                entries = [items.entries[row.id] for row in rows]
                card["entries"] = [items.row(entry) for entry in entries]
                card["table"] = table_of(items.patterns[story.pattern], entries, card["entries"])
            else:
                _fill(card, rows, chooser, items)
        elif not story.pattern:
            for row in rows:
                if row.id in outline.echoing:
                    items.places[row.id] = (story.id, row.title or _headline(rows[0]))
                    chooser.choose(row)
    return cards


def bare_card(story: StoryRow, rows: list[EntryRow], patterns: Mapping[int, Pattern]) -> Card:
    title = table_title(patterns[story.pattern], [row.title for row in rows]) if story.pattern else _headline(rows[0])
    return Card(
        id=story.id,
        title=story.headline or title,
        theme="",
        opens_theme=False,
        top=story.top,
        pinned=story.pinned,
        note=story.note,
        entries=[],
        table=None,
    )


def _fill(card: Card, rows: list[EntryRow], chooser: Chooser, items: Items) -> None:
    sent_at = max(filter(None, (row.sent_at for row in rows)), default=None)  # a story was sent if any text was
    for row in rows:
        items.places[row.id] = (card["id"], row.title or _headline(rows[0]))
        card["entries"].append(items.item(row.id, chooser.choose(row), sent_at if row is rows[0] else None))


def _headline(row: EntryRow) -> str:
    return row.title or Document(text=row.opening).headline
