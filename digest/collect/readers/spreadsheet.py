"""XLSX, XLS and ODS. Every sheet that has a known header is read."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineWorkbook

from digest.collect import limits
from digest.collect.readers.archive import BLOCK, office_parts, opened
from digest.collect.readers.row import Row, Rows
from digest.collect.readers.source import Source
from digest.collect.readers.table import Table, no_columns, rows_of, table_of
from digest.errors import Refusal

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^<>]*?\br=["']([A-Z]{1,3})(\d{1,7})["'][^<>]{0,200}(?<!/)>(?!</)""")


def recognises(source: Source) -> bool:
    return source.first_bytes.startswith(OLD_OFFICE) or bool(office_parts(source))


def rows(source: Source) -> Rows:
    unread, any_read = [], False
    for table in tables(source):
        if table.header.is_usable:
            any_read = True
            yield from rows_of(table)
        else:
            unread.append(table)
    if unread and not any_read:
        raise no_columns(unread[0].header)
    for table in unread:
        yield Row(table.name, fault=_("is a sheet with no column for the title or the text"))


def tables(source: Source) -> Iterator[Table]:
    _check_spans(source)
    try:
        with source.open() as file:
            # A stream is first copied into memory. A path is not, but its suffix would overrule the content.
            path = Path(getattr(file, "name", ""))
            book = CalamineWorkbook.from_object(path if path.is_absolute() and not path.suffix else file)
        for name in book.sheet_names:
            if (sheet := book.get_sheet_by_name(name, load_merged_cells=False)).end:
                records = (list(map(_as_text, cells)) for cells in sheet.iter_rows())
                yield table_of(name if book.sheet_names[1:] else "", records, source.column_maps)
    except CalamineError as error:
        message = _("This Office file is damaged, has a password, or is an old DOC. Save it as DOCX or XLSX.")
        raise Refusal(message) from error


def _check_spans(source: Source) -> None:
    """Calamine allots memory for a sheet's whole rectangle, and ends the process if there is not enough."""
    for name in (name for name in office_parts(source) if "worksheets/" in name):
        filled, height, columns = 0, 0, set[bytes]()
        with opened(source) as archive, archive.open(name) as sheet:
            while block := sheet.read(BLOCK):
                cells = FILLED_CELL.findall(block + sheet.peek(300)[:300])  # type: ignore[attr-defined]
                filled, height = filled + len(cells), max(height, 0, *(int(row) for _column, row in cells))
                columns.update(column for column, _row in cells)
        limits.check_span(height * max(map(_column_number, columns), default=0), filled)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date) else str(value)
