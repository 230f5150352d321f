"""About how many pages a draft's PDF will have. Reads no text."""

from math import ceil

from digest import edit
from digest.export.compose import MOST_STORIES_IN_CONTENTS
from digest.export.passages import Chooser
from digest.models import Digest, Entry
from digest.models.sentences import unpacked

# In lines of body text, as measured on our template.
PAGE, OPENING, RUBRIC, HEADLINE, FOLLOW_UP, PARAGRAPH, ROW = 48, 12, 4, 3.4, 2.7, 0.65, 1.7
LINE = 102  # characters


def estimated_pages(digest: Digest) -> int:
    outline = edit.outline_of(digest)
    chooser, lines = Chooser(digest, outline.covers), float(OPENING)
    for story, row in ((story, row) for story, rows in outline.reading_order for row in rows):
        if story.pattern:
            lines += ROW
            continue
        chosen = [own for own in chooser.choose(row) if own.restored or not own.cut_as]
        lines += HEADLINE if row.role == Entry.Role.LEAD else FOLLOW_UP
        lines += sum(PARAGRAPH * own.opens_paragraph + (own.end - own.start) / LINE for own in chosen)
        lines += (row.edited_length or 0) / LINE
        if digest.has_appendix:
            whole = unpacked(row.sentences)
            lines += HEADLINE + sum(PARAGRAPH * (own.marks & 1) + (own.end - own.start) / LINE for own in whole)
    notes = sum(len(story.note) for story in outline.stories.values())
    rubrics = sum(map(bool, outline.in_order.values()))
    lines += len(outline.stories) if len(outline.stories) <= MOST_STORIES_IN_CONTENTS else 0
    return ceil((lines + RUBRIC * rubrics + (notes + len(digest.introduction)) / LINE) / PAGE)
