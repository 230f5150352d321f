"""One reader per format. A file goes to the first that recognises its content; its name only settles a doubt."""

from typing import Protocol

from django.utils.translation import gettext as _

from digest.collect.readers import (
    delimited,
    factiva,
    feed,
    json_items,
    mail,
    pdf,
    prose,
    spreadsheet,
    telegram,
    web,
    word,
)
from digest.collect.readers.row import Rows
from digest.collect.readers.source import Source
from digest.errors import Refusal

TAR_MARK_OFFSET = 257
OTHER_FORMATS = {b"Rar!": "RAR", b"7z\xbc": "7z", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG"}


class Reader(Protocol):
    def recognises(self, source: Source) -> bool: ...
    def rows(self, source: Source) -> Rows: ...


READERS: list[Reader] = [pdf, word, spreadsheet, mail, feed, factiva, web, telegram, json_items, delimited, prose]


def reader_of(source: Source) -> Reader:
    if not source.first_bytes.strip():
        raise Refusal(_("The file is empty."))
    others = [name for signature, name in OTHER_FORMATS.items() if source.first_bytes.startswith(signature)]
    if others or source.first_bytes.startswith(b"ustar", TAR_MARK_OFFSET):
        raise Refusal(_("This is a %(format)s file, which Svodka does not read.") % {"format": [*others, "TAR"][0]})
    return next(reader for reader in READERS if reader.recognises(source))
