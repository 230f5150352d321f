"""One reader per format, chosen by what the file holds and not by its name."""

import gzip
import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import IO

from django.utils.translation import gettext as _

from digest.collect import limits
from digest.collect.readers import archive, jsonlines, table
from digest.collect.readers.decoding import decode
from digest.collect.readers.row import Row
from digest.errors import Refusal

__all__ = ["Row", "rows_of", "text_of"]

JSON_START = re.compile(r'^\s*(\[\s*)?\{\s*"', re.MULTILINE)
MARKUP_START = re.compile(r"\s*<[!?a-zA-Z]")
TAR_MARK_OFFSET = 257
OTHER_FORMATS = {b"%PDF": "PDF", b"{\\rtf": "RTF", b"\xd0\xcf\x11\xe0": "DOC / XLS", b"Rar!": "RAR", b"7z\xbc": "7z"}


def rows_of(file: IO[bytes]) -> Iterator[Row]:
    limits.check_size(file.seek(0, 2))
    file.seek(0)
    opening = file.read(8)
    file.seek(0)
    if opening.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return archive.rows(file)
    for signature, name in OTHER_FORMATS.items():
        if opening.startswith(signature):
            raise archive.other_format(name)
    text = text_of(file)
    if MARKUP_START.match(text):
        raise archive.other_format("HTML / XML")
    # JSON may open with a damaged line, and a table may hold JSON in a cell.
    json_start = JSON_START.search(text[:10_000])
    is_json = json_start and not table.has_header(text[: json_start.start()])
    return jsonlines.rows(text) if is_json else table.rows(text)


def text_of(file: IO[bytes]) -> str:
    data = file.read(limits.UPLOAD_BYTES + 1)
    limits.check_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(BytesIO(data))
    if data.startswith(b"ustar", TAR_MARK_OFFSET):
        raise archive.other_format("TAR")
    text = decode(data)
    if text is None:
        raise Refusal(_("The file is not text, or its encoding is unknown or mixed. Save it as UTF-8."))
    if not text or text.isspace():
        raise Refusal(_("The file is empty."))
    return text


def _gunzip(file: IO[bytes]) -> bytes:
    try:
        with gzip.open(file) as unpacked:
            # Measured first, so that an oversized file is refused without being held in memory.
            limits.check_size(unpacked.seek(limits.UPLOAD_BYTES + 1))
            unpacked.seek(0)
            return unpacked.read()
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(_("The gzip file is damaged or cut short.")) from error
