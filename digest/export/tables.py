"""A pattern's card: its wording once, and the values that differ."""

from django.utils.text import Truncator
from django.utils.translation import ngettext

from digest.columns import columns_of, wording_pieces
from digest.export.composition import Item, Table
from digest.models import Entry, Pattern
from ordering.text.words import WORD, unwrapped

TITLE_WORDS = 6


def table_title(pattern: Pattern, titles: list[str]) -> str:
    shared = titles[0] if len(set(titles)) == 1 else ""
    told = " … ".join(filter(None, (" ".join(WORD.findall(part)) for part in pattern.parts)))
    opening = shared or Truncator(told).words(TITLE_WORDS, truncate="").rstrip(" …") + " …"
    count = ngettext("%d message", "%d messages", len(titles)) % len(titles)
    return f"{opening} ({count})"


def table_of(pattern: Pattern, rows: list[Entry], items: list[Item]) -> Table:
    values = [[unwrapped(value) for value in row.values or ()] for row in rows]
    varying = [slot for slot, column in enumerate(zip(*values, strict=True)) if len(set(column)) > 1]
    columns = columns_of(pattern, varying)
    pieces = wording_pieces(pattern, columns, values[0])
    return {
        "wording": "".join(piece["text"] for piece in pieces),
        "pieces": pieces,
        "columns": columns,
        "rows": [[row[slot] for slot in varying] for row in values],
        "has_titles": len({row.document.title if row.document.text else "" for row in rows}) > 1,
        "has_sources": any(item["outlet"] or item["date"] or item["copies"] or item["remark"] for item in items),
    }
