"""The most that one import takes. docs/importing.md states the same figures."""

from django.utils.translation import gettext as _

from digest.errors import Refusal

UPLOAD_BYTES = 500_000_000  # both as sent and unpacked
WHOLE_BYTES = 100_000_000  # of a file that cannot be read piece by piece
ROWS = 1_000_000
ARCHIVE_DEPTH, JSON_DEPTH = 3, 100
DOCUMENT_CHARACTERS = 1_000_000
RUBRICS = 200
EMPTY_CELLS = 5_000_000  # within a sheet's rectangle, beyond three for each filled one


class OverLimit(Refusal):
    """It stops the whole import, and not just one of its files."""


def too_large() -> str:
    return _("The file holds more than %(size)d MB. Split it into parts.") % {"size": UPLOAD_BYTES // 1_000_000}


def check_size(size: int) -> None:
    if size > UPLOAD_BYTES:
        raise OverLimit(too_large())


def check_whole(size: int) -> None:
    if size > WHOLE_BYTES:
        message = _("A file of this kind may hold at most %(size)d MB. Split it into parts.")
        raise Refusal(message % {"size": WHOLE_BYTES // 1_000_000})


def check_rows(count: int) -> None:
    if count > ROWS:
        raise OverLimit(_("The file has more than %(rows)d rows. Split it into parts.") % {"rows": ROWS})


def check_span(cells: int, filled: int) -> None:
    if cells - 4 * filled > EMPTY_CELLS:
        raise Refusal(_("A sheet has a stray cell far outside its table. Delete that cell, or save the table as CSV."))


def check_depth(depth: int) -> None:
    if depth > ARCHIVE_DEPTH:
        raise OverLimit(_("Archives are packed in each other more than %(depth)d deep.") % {"depth": ARCHIVE_DEPTH})


def check_json_depth(depth: int) -> None:
    if depth > JSON_DEPTH:
        raise Refusal(_("The JSON is nested more than %(depth)d deep.") % {"depth": JSON_DEPTH})


def check_rubrics(count: int) -> None:
    if count > RUBRICS:
        message = _("The rubric column has more than %(limit)d different values. Rename or remove it.")
        raise OverLimit(message % {"limit": RUBRICS})
