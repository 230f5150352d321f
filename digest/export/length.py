"""About how many pages a draft's PDF will have. Reads no text."""

from math import ceil

from django.db.models import Sum
from django.db.models.functions import Length

from digest.export.order import reading_order
from digest.export.passages import Chooser
from digest.models import Digest, Entry, Story
from digest.models.sentences import unpacked

# In lines of body text, as measured on our template.
PAGE, OPENING, RUBRIC, HEADLINE, FOLLOW_UP, PARAGRAPH, ROW = 53, 12, 4, 3.4, 2.7, 0.65, 1.7
LINE = 102  # characters


def estimated_pages(digest: Digest) -> int:
    chooser, lines, sections = Chooser(digest), float(OPENING), set()
    for row in reading_order(digest):
        sections.add(row.section)
        if row.pattern:
            lines += ROW
            continue
        chosen = [own for own in chooser.choose(row) if own.restored or not own.cut_as]
        lines += HEADLINE if row.role == Entry.Role.LEAD else FOLLOW_UP
        lines += sum(PARAGRAPH * own.opens_paragraph + (own.end - own.start) / LINE for own in chosen)
        lines += (row.edited_length or 0) / LINE
        if digest.has_appendix:
            whole = unpacked(row.sentences)
            lines += HEADLINE + sum(PARAGRAPH * (own.marks & 1) + (own.end - own.start) / LINE for own in whole)
    notes: int = Story.objects.filter(section__digest=digest).aggregate(length=Sum(Length("note"), default=0))["length"]
    return ceil((lines + RUBRIC * len(sections) + (notes + len(digest.introduction)) / LINE) / PAGE)
