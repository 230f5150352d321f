"""The life of a job: queued, claimed by one worker, then done, queued again or failed.

Each attempt has a ticket. Once a job has been handed to a later attempt,
the earlier one can write nothing more, so running a job twice is safe.
"""

import logging
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from digest import broker
from digest.errors import Refusal
from digest.models import Job

MOST_ATTEMPTS = 3
HEARTBEAT = timedelta(seconds=10)
SILENCE_MEANS_DEATH = timedelta(seconds=60)

logger = logging.getLogger(__name__)


class Superseded(Exception):
    """The job was deleted, or given to another attempt."""


def enqueue(kind: Job.Kind, **fields: Any) -> Job:
    job = Job.objects.create(kind=kind, language=translation.get_language() or settings.LANGUAGE_CODE, **fields)
    _wake(job.pk)
    return job


def store_file(content: File[bytes]) -> str:
    """Save a job's input or result, and return the name for its `file`. Users' file names never reach the disk."""
    return default_storage.save(f"jobs/{uuid.uuid4()}", content)


def run(job_id: int, work: Callable[[Job], None]) -> None:
    """Do the job, unless it is done or someone else has it. `work` ends by entering `finishing`."""
    with transaction.atomic():
        waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
        counted = {"attempts": F("attempts") + 1, "ticket": F("ticket") + 1}
        if not waiting.update(state=Job.State.RUNNING, heartbeat=timezone.now(), percent=0, activity="", **counted):
            return
        job = Job.objects.get(pk=job_id)
    with translation.override(job.language), _heartbeat(job):
        try:
            work(job)
        except Superseded:
            pass
        except Refusal as refusal:
            _attempt(job).update(state=Job.State.FAILED, error=str(refusal))
        except Exception as error:
            logger.exception("Job %s crashed", job.pk)
            _try_again(job, _("Unexpected error (%(name)s). The log has the details.") % {"name": type(error).__name__})


def update(job: Job, **fields: Any) -> None:
    """Record progress. Inside a transaction, this also undoes the writes of a superseded attempt."""
    if not _attempt(job).update(**fields):
        raise Superseded


@contextmanager
def finishing(job: Job) -> Iterator[None]:
    """The transaction that stores a job's result: the result and "done" are saved together or not at all."""
    with transaction.atomic():
        update(job, state=Job.State.DONE, percent=100, activity="", error="")
        yield


def retry(failed: QuerySet[Job]) -> None:
    for job in failed.filter(state=Job.State.FAILED):
        if failed.filter(pk=job.pk, state=Job.State.FAILED).update(state=Job.State.QUEUED, attempts=0, error=""):
            _wake(job.pk)


def recover(silent_for: timedelta = SILENCE_MEANS_DEATH) -> None:
    """Take jobs back from dead workers, and wake a worker for each job whose message may have been lost."""
    for job in Job.objects.filter(state=Job.State.RUNNING, heartbeat__lte=timezone.now() - silent_for):
        with translation.override(job.language):
            _try_again(job, _("The worker stopped before it could finish."))
    for job_id in Job.objects.filter(state=Job.State.QUEUED).order_by("id").values_list("id", flat=True):
        _wake(job_id)


def _attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, ticket=job.ticket)


def _try_again(job: Job, error: str) -> None:
    _attempt(job).update(state=Job.State.QUEUED if job.attempts < MOST_ATTEMPTS else Job.State.FAILED, error=error)


def _wake(job_id: int) -> None:
    # Robust: if the broker is down, the row is still there for the next sweep.
    transaction.on_commit(lambda: broker.app.send_task(broker.RUN_TASK, [job_id], ignore_result=True), robust=True)


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    stopped = threading.Event()

    def beat() -> None:
        while not stopped.wait(HEARTBEAT.total_seconds()):
            with suppress(DatabaseError):  # a missed beat is made up by the next
                _attempt(job).update(heartbeat=timezone.now())
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
