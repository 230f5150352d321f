"""Whether the parts of an installation are at work."""

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError

SWEPT = "swept"


def note_sweep() -> None:
    cache.set(SWEPT, True, settings.WORKER_SILENCE_SECONDS)


def checks() -> dict[str, bool]:
    """A recent sweep shows that the schedule and the broker run."""
    try:
        return {"database": True, "schedule": cache.get(SWEPT, False)}  # the cache is a table
    except DatabaseError:
        return {"database": False, "schedule": False}
