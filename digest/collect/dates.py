"""Dates as people spell them. One that can be read two ways is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from digest.errors import Refusal

# 03/04/2026 or 3-4-26. With dots the day comes first, unless the column shows otherwise.
NUMERIC = re.compile(r"(?<![\d:])(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?![\d:])")
UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")
SPREADSHEET_DAYS = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
LONGEST_DATE = 80
YEARS = range(1000, 3000)


class DateOrder(models.TextChoices):
    DAY_FIRST = "DMY", gettext_lazy("Day first: 03/04 is 3 April")
    MONTH_FIRST = "MDY", gettext_lazy("Month first: 03/04 is 4 March")


def order_of(column: Iterable[str]) -> DateOrder:
    """Whether the column's numeric dates put the day or the month first."""
    proofs: dict[DateOrder, str] = {}
    doubtful = ""
    for match in filter(None, map(NUMERIC.search, column)):
        first, second = int(match[1]), int(match[3])
        if second <= 12 < first <= 31:
            proofs.setdefault(DateOrder.DAY_FIRST, match[0])
        elif first <= 12 < second <= 31:
            proofs.setdefault(DateOrder.MONTH_FIRST, match[0])
        if first != second and max(first, second) <= 12 and (match[2] != "." or len(proofs) > 1):
            doubtful = doubtful or match[0]
    if doubtful and len(proofs) != 1:
        raise Refusal(
            _(
                "The date “%(date)s” can be read day first or month first, and the other dates do not settle it. "
                "Choose the date order (--date-order on the command line) and try again."
            )
            % {"date": doubtful}
        )
    return next(iter(proofs)) if len(proofs) == 1 else DateOrder.DAY_FIRST


def parse_date(spelling: str, order: str, zone: tzinfo) -> datetime | None:
    """None unless a day, month and year are all there. A time with no zone of its own is in `zone`."""
    moment = _parse(spelling, order) if len(spelling) <= LONGEST_DATE else None
    if moment is None or moment.year not in YEARS:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _parse(spelling: str, order: str) -> datetime | None:
    if unix := UNIX_TIME.fullmatch(spelling):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    if SPREADSHEET_DAYS.fullmatch(spelling):
        return SPREADSHEET_EPOCH + timedelta(seconds=round(float(spelling.replace(",", ".")) * 86400))
    spelling = NUMERIC.sub(lambda match: _as_iso(match, order), spelling)
    with suppress(ValueError):
        return datetime.fromisoformat(spelling)

    import dateparser  # slow to load, and most files never need it

    with suppress(ValueError, OverflowError):
        return dateparser.parse(
            spelling, languages=["en", "ru"], settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
        )
    return None


def _as_iso(match: re.Match[str], order: str) -> str:
    day, month = int(match[1]), int(match[3])
    if month > 12 or (order == DateOrder.MONTH_FIRST and day <= 12):
        day, month = month, day
    year = match[4] if len(match[4]) == 4 else datetime.strptime(match[4], "%y").year
    return f"{year}-{month:02}-{day:02}"
