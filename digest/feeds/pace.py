"""Taking turns at a host, and leaving it alone when it asks."""

import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.http import parse_http_date
from django.utils.translation import gettext as _

from digest.errors import Refusal
from digest.models import Pace

BETWEEN_REQUESTS = timedelta(seconds=0.5)
LONGEST_WAIT = timedelta(seconds=30)
USUAL_PAUSE, LONGEST_PAUSE = timedelta(minutes=15), timedelta(days=1)


class Paused(Refusal):
    def __init__(self, until: datetime) -> None:
        minutes = max(1, round((until - timezone.now()).total_seconds() / 60))
        super().__init__(_("The server asked not to be disturbed for %(minutes)d min.") % {"minutes": minutes})
        self.until = until


def wait_for_turn(host: str) -> None:
    with transaction.atomic():
        pace, _created = Pace.objects.select_for_update().get_or_create(host=host, defaults={"free_at": timezone.now()})
        turn = max(pace.free_at, timezone.now())
        if turn - timezone.now() > LONGEST_WAIT:
            raise Paused(turn)
        Pace.objects.filter(host=host).update(free_at=turn + BETWEEN_REQUESTS)
    time.sleep(max(0, (turn - timezone.now()).total_seconds()))


def pause(host: str, retry_after: str) -> Paused:
    """`retry_after` is a number of seconds, or a date."""
    seconds = USUAL_PAUSE.total_seconds()
    with suppress(ValueError):
        seconds = int(retry_after) if retry_after.strip().isdecimal() else parse_http_date(retry_after) - time.time()
    until = timezone.now() + timedelta(seconds=min(max(seconds, 1), LONGEST_PAUSE.total_seconds()))
    Pace.objects.filter(host=host, free_at__lt=until).update(free_at=until)
    return Paused(until)
