"""The most that one import takes. docs/importing.md states the same figures."""

from django.utils.translation import gettext as _

from digest.errors import Refusal

UPLOAD_BYTES = 500_000_000  # both as sent and unpacked
ROWS = 1_000_000
DOCUMENT_CHARACTERS = 1_000_000
RUBRICS = 200


def too_large() -> str:
    return _("The file holds more than %(size)d MB. Split it into parts.") % {"size": UPLOAD_BYTES // 1_000_000}


def check_size(size: int) -> None:
    if size > UPLOAD_BYTES:
        raise Refusal(too_large())


def check_rows(count: int) -> None:
    if count > ROWS:
        raise Refusal(_("The file has more than %(rows)d rows. Split it into parts.") % {"rows": ROWS})
