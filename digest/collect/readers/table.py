"""CSV with any common separator. The header is the row that names the most known columns."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from digest.collect import limits
from digest.collect.columns import match_columns
from digest.collect.readers.row import Row, named_row
from digest.errors import Refusal

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ",;\t|"
ROWS_ABOVE_HEADER = 30
LINE = re.compile(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")
BARE_QUOTATION = re.compile(r'(?:^|\t)"[^"\t\n]+"[^"\t\r\n]', re.MULTILINE)

csv.field_size_limit(limits.UPLOAD_BYTES)


class Header(NamedTuple):
    separator: str
    row_number: int
    last_line: int
    names: tuple[str, ...]


def has_header(text: str) -> bool:
    return _find_header(text) is not None


def rows(text: str) -> Iterator[Row]:
    header = _find_header(text)
    if header is None:
        raise Refusal(
            _(
                "The file is not JSON Lines or a ZIP, and as a table it has no column named “text” or “title” "
                "(“текст”, “заголовок”). It begins: %(opening)s"
            )
            % {"opening": repr(text.lstrip()[:80].splitlines()[0])}
        )
    place, line_count, number = _("row %(number)d"), max(text.count("\n"), text.count("\r")) + 1, header.row_number
    reader = _records(text, header.separator, header.last_line, strict=True)
    try:
        for number, cells in enumerate(reader, header.row_number + 1):
            where, share = place % {"number": number}, min(1, reader.line_num / line_count)
            if any(cell.strip() for cell in cells[len(header.names) :]):
                yield Row(where, share, fault=_("has more cells than the header: a separator in it needs quotes"))
            elif any(cell.strip() for cell in cells) and _names(cells) != header.names:
                row = named_row(where, share, header.names, cells)
                if any(header.names[len(cells) :]):
                    row.doubt = _("has fewer cells than the header: a line break in a text needs quotes")
                yield row
    except csv.Error as error:
        # Reading on would silently run the following rows together.
        message = _("Row %(number)d has a quotation mark that is not closed, or not doubled inside a quoted cell.")
        raise Refusal(message % {"number": number + 1}) from error


def _find_header(text: str) -> Header | None:
    best, most_known = None, 0
    for separator in SEPARATORS:
        reader = _records(text[:100_000], separator)
        above: list[str] = []
        for number, cells in enumerate(islice(reader, ROWS_ABOVE_HEADER), 1):
            columns = match_columns(_names(cells))
            # Further down, a lone "Summary" is more likely a heading in prose.
            plausible = len(cells) > 1 or not "".join(above).strip()
            above += cells
            if plausible and len(columns) > most_known and ("text" in columns or "title" in columns):
                best, most_known = Header(separator, number, reader.line_num, _names(cells)), len(columns)
    return best


def _records(text: str, separator: str, skipped_lines: int = 0, strict: bool = False) -> "Reader":
    lines = (line[0] for line in islice(LINE.finditer(text), skipped_lines, None))
    # Tab-separated files are often written with no quoting at all.
    quote = None if separator == "\t" and BARE_QUOTATION.search(text) else '"'
    return csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=strict)


def _names(cells: list[str]) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in cells)
