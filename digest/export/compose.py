"""A digest as plain data, in reading order."""

from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Count, Q

from digest.export.composition import VERSION, Card, Chapter, Composition, ContentsLine, Counts
from digest.export.items import Items
from digest.export.order import Placed, reading_order
from digest.export.passages import Chooser
from digest.export.tables import table_of, table_title
from digest.export.themes import themes_of
from digest.export.wording import summary_line, wording_of
from digest.models import Digest, Document, Entry, Pattern, Story

MOST_STORIES_IN_CONTENTS = 40  # with more, the contents list only the rubrics


def compose(digest: Digest, window: Collection[int] | None = None) -> Composition:
    """The whole digest, worded in the active language.

    With a `window` of story ids, the other stories come with a title but no entries, and their texts are not read.
    """
    placed, items = reading_order(digest), Items(digest, window)
    cards = _cards(digest, placed, items)
    chapters = {section.pk: Chapter(id=section.pk, name=section.name, stories=[]) for section in digest.sections.all()}
    for story, section in {row.story: row.section for row in placed}.items():
        chapters[section]["stories"].append(cards[story])
    themes = themes_of(digest)
    for chapter in chapters.values():
        above = ""
        for card in chapter["stories"]:
            card["theme"] = themes.get(chapter["id"], {}).get(card["id"], "")
            card["opens_theme"], above = card["theme"] != above, card["theme"]
    marked = Story.objects.filter(Q(top=True) | Q(pinned=True) | ~Q(note="") | ~Q(headline=""), section__digest=digest)
    for story_row in marked:
        if card_of_story := cards.get(story_row.pk):
            card_of_story.update({"note": story_row.note, "top": story_row.top, "pinned": story_row.pinned})
            card_of_story["title"] = story_row.headline or card_of_story["title"]

    counts, is_whole = _counts(digest), window is None
    told = [(card, entry) for card in cards.values() if not card["table"] for entry in card["entries"]]
    appendix = [items.full_text(entry, card["id"]) for card, entry in told] if digest.has_appendix and is_whole else []
    wording = wording_of(digest, counts, items.dates() if is_whole else [])
    return {
        "version": VERSION,
        "title": digest.title,
        "number": digest.number,
        "revision": digest.revision,
        "language": digest.series.language,
        "text_mode": digest.text_mode,
        "introduction": digest.introduction,
        "counts": counts,
        "wording": wording,
        "top_stories": [{"story": card["id"], "title": card["title"]} for card in cards.values() if card["top"]],
        "contents": _contents(list(chapters.values()), wording["full_texts"] if any(appendix) else ""),
        "sections": list(chapters.values()),
        "appendix": [full for full in appendix if full],
    }


def summary_of(digest: Digest) -> str:
    """The line that accounts for every document, without composing the rest."""
    return summary_line(_counts(digest))


def _cards(digest: Digest, placed: list[Placed], items: Items) -> dict[int, Card]:
    chooser, cards = Chooser(digest), dict[int, Card]()
    retold = digest.entries.filter(sent_at__isnull=False).order_by("sent_at")
    sent = dict(retold.values_list("story", "sent_at"))  # a story was sent if any of its texts was
    tables: dict[int, list[Placed]] = defaultdict(list)
    unfilled = len(items.entries)
    for row in placed:
        if row.story not in cards:
            cards[row.story] = _empty_card(row.story, row.title or Document(text=row.opening).headline)
        if row.pattern:
            tables[row.story].append(row)
            unfilled -= row.entry in items.entries
        elif unfilled:  # what follows the window cannot change it
            items.places[row.entry] = (row.story, row.title or cards[row.story]["title"])
            chosen = chooser.choose(row)
            if row.entry in items.entries:
                sent_at = sent.get(row.story) if row.role == Entry.Role.LEAD else None
                cards[row.story]["entries"].append(items.item(row.entry, chosen, sent_at))
                unfilled -= 1

    patterns = Pattern.objects.in_bulk({rows[0].pattern for rows in tables.values()})
    for story, rows in tables.items():
        card, pattern = cards[story], patterns[rows[0].pattern]
        card["title"] = table_title(pattern, [row.title for row in rows])
        if entries := [items.entries[row.entry] for row in rows if row.entry in items.entries]:
            card["entries"] = [items.row(entry) for entry in entries]
            card["table"] = table_of(pattern, entries, card["entries"])
    return cards


def _empty_card(story: int, title: str) -> Card:
    return Card(
        id=story, title=title, theme="", opens_theme=False, top=False, pinned=False, note="", entries=[], table=None
    )


def _contents(chapters: list[Chapter], appendix_title: str) -> list[ContentsLine]:
    count, lines = sum(len(chapter["stories"]) for chapter in chapters), []
    for chapter in (chapter for chapter in chapters if chapter["stories"]):
        lines.append(ContentsLine(level=1, anchor=f"rubric{chapter['id']}", title=chapter["name"]))
        if 1 < count <= MOST_STORIES_IN_CONTENTS:
            lines += [
                ContentsLine(level=2, anchor=f"story{card['id']}", title=card["title"]) for card in chapter["stories"]
            ]
    lines += [ContentsLine(level=1, anchor="appendix", title=appendix_title)] * bool(appendix_title)
    return lines if len(lines) > 1 else []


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
