"""A digest's texts as the composition holds them, with their sources and copies."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from digest.edit.outline import Outline
from digest.export.composition import Flags, FullText, Item, Source
from digest.export.passages import Chosen, as_printed, paragraphs_of, written
from digest.export.wording import printed_date, printed_day
from digest.models import Digest, Entry, Pattern, TextMode
from digest.models.sentences import Mark, own_sentences, unpacked
from ordering.differences import negations_differ, other_figures, other_words
from ordering.text.titles import without_outlet

STALE_AFTER = timedelta(days=2)  # before the period
FULLER = 1.25  # times as long
MOST_LISTED = 3


class Items:
    """The texts in a window of stories, or in all."""

    def __init__(self, digest: Digest, outline: Outline, window: Collection[int] | None) -> None:
        """Where an entry stands is the outline's word, since an edit may have come after it."""
        self.digest, self.outline, self.zone, self.in_window = digest, outline, digest.series.zone, window is not None
        self.stories = outline.stories.keys() if window is None else outline.stories.keys() & set(window)
        self.patterns = Pattern.objects.in_bulk({story.pattern for story in outline.stories.values() if story.pattern})
        self.places: dict[int, tuple[int, str]] = {}  # the story and headline of each entry read so far
        shown = [row.id for story in self.stories for row in outline.texts.of_story[story]]
        copies = {pk: outline.texts.copies_of.get(pk, ()) for pk in shown}
        rows = Entry.objects.select_related("document").defer("sketch", "document__item_id")
        read = rows.in_bulk([*shown, *(copy for own in copies.values() for copy in own)])
        self.entries = {pk: read[pk] for pk in shown}
        self.copies = {pk: [read[copy] for copy in own] for pk, own in copies.items()}

    def item(self, entry_id: int, chosen: list[Chosen], sent_at: datetime | None) -> Item:
        entry, copies = self.entries[entry_id], self.copies[entry_id]
        paragraphs = paragraphs_of(entry.document.text, chosen, self.places)
        if entry.edited_text and not chosen and self.digest.text_mode != TextMode.HEADLINES:
            paragraphs = written(entry.edited_text)
        sent = sent_at and _("follows a story sent on %(day)s") % {"day": printed_day(sent_at, self.zone)}
        shown = _wording(entry) if copies else ("", "")
        item: Item = {
            **self._source(entry, sent or ""),  # type: ignore[typeddict-item]
            "language": entry.document.language,
            "label": entry.document.label,
            "text": as_printed(paragraphs),
            "paragraphs": paragraphs,
            "copies": [self._source(copy, _how_it_differs(_wording(copy), shown)) for copy in copies],
        }
        if self.in_window:
            item["flags"] = self._flags(entry)
        return item

    def full_text(self, item: Item, story: int) -> FullText | None:
        """Whole, but for the boilerplate that was not restored."""
        entry = self.entries[item["id"]]
        chosen = [
            Chosen(own.start, own.end, bool(own.marks & Mark.OPENS_PARAGRAPH), "", None, False)
            for own in unpacked(entry.sentences)
            if not own.marks & Mark.BOILERPLATE or own.start in (entry.restored or ())
        ]
        if not chosen:
            return None
        text = as_printed(
            paragraphs_of(entry.document.text, [chosen[0]._replace(opens_paragraph=True), *chosen[1:]], {})
        )
        return {**self._source(entry, ""), "story": story, "language": item["language"], "text": text}

    def dates(self) -> list[datetime]:
        return [entry.document.published for entry in self.entries.values() if entry.document.published]

    def _flags(self, entry: Entry) -> Flags:
        document, since = entry.document, self.digest.since or self.digest.closed
        story = self.outline.stories[self.outline.texts.entries[entry.pk].story or 0]
        is_moved = entry.sorted_into_id != story.section
        return Flags(
            reason=_("Put into this rubric by hand") if is_moved else entry.reason * entry.is_sorted,
            is_snippet=document.is_snippet,
            is_stale=bool(since and document.published and document.published < since - STALE_AFTER),
            is_edited=bool(entry.edited_text),
            correction=entry.correction_id,
        )

    def row(self, entry: Entry) -> Item:
        """A pattern row is never cut."""
        whole = [Chosen(0, len(entry.document.text), True, "", None, False)] if entry.document.text else []
        return self.item(entry.pk, whole, entry.sent_at)

    def _source(self, entry: Entry, remark: str) -> Source:
        document = entry.document
        return {
            "id": entry.pk,
            "document": document.pk,
            "title": document.headline,
            "outlet": document.credit,
            "url": document.link,
            "published": document.published.astimezone(self.zone).isoformat() if document.published else None,
            "date": printed_date(document.published, self.zone),
            "remark": remark,
        }


def _wording(entry: Entry) -> tuple[str, str]:
    """Its headline and its text, without what its outlet added."""
    return without_outlet(entry.document.title), " ".join(own_sentences(entry.document.text, entry.sentences))


def _how_it_differs(copy: tuple[str, str], shown: tuple[str, str]) -> str:
    if copy == shown:
        return ""
    whole, shown_whole = "\n".join(copy), "\n".join(shown)
    # A fuller text has more figures. They are other ones only if it lacks some of those shown.
    if len(copy[1]) > FULLER * len(shown[1]) and not other_figures(whole, shown_whole):
        return _("a fuller text")
    if figures := other_figures(shown_whole, whole):
        return _("other figures: %(figures)s") % {"figures": _listed(figures)}
    if negations_differ(shown[1], copy[1]):
        return _("differs in a negation")
    if own := other_words(shown_whole, copy[1]):
        return _("other words: %(words)s") % {"words": _listed(own)}
    return ""


def _listed(found: list[str]) -> str:
    return "; ".join(found[:MOST_LISTED]) + "…" * (len(found) > MOST_LISTED)
