"""JSON Lines: an object on each line. One JSON array of objects is read too."""

import json
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from digest.collect import limits
from digest.collect.columns import match_columns
from digest.collect.readers.row import Row, named_row
from digest.errors import Refusal

LINE = re.compile(r"([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")
# Numbers stay as they were typed, and a raw tab inside a string is accepted.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None, strict=False)


def rows(text: str) -> Iterator[Row]:
    limits.check_rows(text.count("\n{"))
    if re.match(r"\s*\{[ \t]*[\r\n]", text):
        raise Refusal(_("The file holds indented JSON. Save one object to a line, or all the objects in one array."))
    return _array(text) if re.match(r"\s*\[", text) else _lines(text)


def _lines(text: str) -> Iterator[Row]:
    place = _("line %(number)d")
    for number, line in enumerate(LINE.finditer(text), 1):
        if line[1].strip():
            where, share = place % {"number": number}, line.end() / len(text)
            try:
                # Files joined end to end bring byte-order marks, and lines cut from an array bring commas.
                yield _row(where, share, DECODER.decode(line[1].lstrip("\ufeff").rstrip(", \t")))
            except (json.JSONDecodeError, RecursionError) as error:
                yield Row(where, share, fault=_fault(error))


def _array(text: str) -> Iterator[Row]:
    try:
        items = DECODER.decode(text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise Refusal(_("The file %(fault)s.") % {"fault": _fault(error)}) from error
    for number, item in enumerate(items, 1):
        yield _row(_("item %(number)d") % {"number": number}, number / len(items), item)


def _fault(error: json.JSONDecodeError | RecursionError) -> str:
    if isinstance(error, RecursionError):
        return _("is nested too deeply")
    return _("is not valid JSON (the fault is at character %(number)d)") % {"number": error.pos + 1}


def _row(place: str, share_read: float, item: object) -> Row:
    if not isinstance(item, dict):
        return Row(place, share_read, fault=_("is not a JSON object"))
    values = {name: _as_text(value) for name, value in item.items()}
    row = named_row(place, share_read, tuple(values), [value or "" for value in values.values()])
    row.unused = [*row.unused, *(name for name, value in values.items() if value is None)]
    if row.unused and not {"title", "text"} & match_columns(tuple(values)).keys():
        row.fault = _("has no title and no text, only: %(names)s") % {"names": ", ".join(sorted(row.unused))[:200]}
    return row


def _as_text(value: object) -> str | None:
    """A list of strings is taken as paragraphs. Other structures cannot be used."""
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return "\n\n".join(value)
    if isinstance(value, list | dict):
        return None
    return "" if value is None else str(value)
