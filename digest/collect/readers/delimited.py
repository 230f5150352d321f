"""CSV and TSV with any common separator, read as a stream."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice

from django.utils.translation import gettext as _

from digest.collect import limits
from digest.collect.readers.row import Row, Rows
from digest.collect.readers.source import Source
from digest.collect.readers.table import Header, Table, find_header, no_columns, rows_of
from digest.errors import Refusal

SEPARATORS = ",;\t|"
SUFFIXES = {".csv", ".tsv", ".tab"}
BARE_QUOTATION = re.compile(r'(?:^|\t)"[^"\t\n]+"[^"\t\r\n]', re.MULTILINE)

csv.field_size_limit(limits.WHOLE_BYTES)


def recognises(source: Source) -> bool:
    if source.suffix in SUFFIXES:
        return True
    header = _layout(source)[1]
    # A text file may well open with the line "Summary".
    return header.is_usable and (len(header.columns) > 1 or source.suffix not in (".txt", ".md"))


def rows(source: Source) -> Rows:
    with source.text() as lines:
        table = _table(source, lines)
        if not table.header.is_usable:
            raise no_columns(table.header)
        for row in rows_of(table):
            if isinstance(row, Row):
                row.share_read = source.share_read(lines)
            yield row


def tables(source: Source) -> Iterator[Table]:
    with source.text() as lines:
        yield _table(source, lines)


def _table(source: Source, stream: Iterable[str]) -> Table:
    separator, header = _layout(source)
    # A tab-separated file is often written with no quoting at all.
    quoted = separator != "\t" or not any(map(BARE_QUOTATION.search, _blocks(source)))
    lines = _lines(stream)
    above = islice(_records(lines, separator, quoted), header.row_number)
    return Table("", header, chain(above, _checked(_records(lines, separator, quoted, strict=True), header.row_number)))


def _layout(source: Source) -> tuple[str, Header]:
    """The separator is the one that makes the best header."""
    headers = {
        separator: find_header(_records(_lines(StringIO(source.head, newline="")), separator), source.column_maps)
        for separator in SEPARATORS
    }
    return max(headers.items(), key=lambda pair: pair[1].merit)


def _records(lines: Iterable[str], separator: str, quoted: bool = True, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        lines, delimiter=separator, quotechar='"' if quoted else None, skipinitialspace=True, strict=strict
    )


def _checked(records: Iterator[list[str]], number: int) -> Iterator[list[str]]:
    try:
        for cells in records:
            number += 1
            yield cells
    except csv.Error as error:
        # Reading on would silently run the following rows together.
        message = _("Row %(number)d has a quotation mark that is not closed, or not doubled inside a quoted cell.")
        raise Refusal(message % {"number": number + 1}) from error


def _lines(stream: Iterable[str]) -> Iterator[str]:
    """A CSV writer on Windows may end lines in CR CR LF, which would count as two."""
    last = ""
    for line in stream:
        if not (line == "\r\n" and last.endswith("\r")):
            yield line
        last = line


def _blocks(source: Source) -> Iterator[str]:
    with source.text() as stream:
        while block := stream.read(1_000_000):
            yield block + stream.readline()
