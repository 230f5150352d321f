"""XLSX, XLS and ODS. Every sheet that has a known header is read."""

from collections.abc import Iterator
from datetime import date

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineWorkbook

from digest.collect.readers.archive import office_parts
from digest.collect.readers.row import Row, Rows
from digest.collect.readers.source import Source
from digest.collect.readers.table import Table, no_columns, rows_of, table_of
from digest.errors import Refusal

OLD_OFFICE = b"\xd0\xcf\x11\xe0"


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
    try:
        with source.open() as file:
            book = CalamineWorkbook.from_filelike(file)
        for name in book.sheet_names:
            if (sheet := book.get_sheet_by_name(name, load_merged_cells=False)).end:
                records = (list(map(_as_text, cells)) for cells in sheet.iter_rows())
                yield table_of(name if book.sheet_names[1:] else "", records, source.column_maps)
    except CalamineError as error:
        message = _("This Office file is damaged, has a password, or is an old DOC. Save it as DOCX or XLSX.")
        raise Refusal(message) from error


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date) else str(value)
