"""What workers run: Celery's two tasks, and the work behind each kind of job."""

import logging
from collections.abc import Callable
from typing import Any

from celery.signals import task_postrun, task_prerun
from django.db import close_old_connections
from django.db.models import QuerySet

from digest import build, collect, compare, export, feeds, health, jobs, mail, patterns, removing, schedule, search
from digest.broker import RUN_TASK, SWEEP_TASK, app
from digest.errors import Refusal
from digest.models import Job

WORK: dict[str, Callable[[Job], None]] = {
    Job.Kind.IMPORT: collect.import_upload,
    Job.Kind.INDEX: search.index_corpus,
    Job.Kind.POLL: feeds.run_polls,
    Job.Kind.SCHEDULE: schedule.run_scheduled,
    Job.Kind.FOLD: build.prepare_draft,
    Job.Kind.ARRANGE: build.arrange_section,
    Job.Kind.TAKE_IN: build.take_in,
    Job.Kind.REORDER: build.reorder_section,
    Job.Kind.EXPORT: export.write_export,
    Job.Kind.PUBLISH: export.write_issue_files,
    Job.Kind.DELIVER: export.deliver,
    Job.Kind.MAIL: mail.send_alert,
    Job.Kind.COMPARE: compare.run_comparison,
    Job.Kind.PATTERNS: patterns.survey,
    Job.Kind.EXPIRE: removing.expire,
}
CHORES = (
    *(jobs.recover, schedule.queue_due_builds, feeds.queue_polls, schedule.report_failed_builds),
    *(collect.discard_failed_imports, export.discard_old_exports, removing.queue_expiry, health.note_sweep),
)

logger = logging.getLogger(__name__)


@app.task(name=RUN_TASK)
def run_job(job_id: int) -> None:
    jobs.run(job_id, lambda job: WORK[job.kind](job))


@app.task(name=SWEEP_TASK)
def sweep() -> None:
    for chore in CHORES:
        try:
            chore()
        except Exception:  # one that fails must not keep the morning's build from starting
            logger.exception("The sweep could not %s", chore.__name__)


@task_prerun.connect
@task_postrun.connect
def close_connections(**kwargs: Any) -> None:
    close_old_connections()


def run_inline(wanted: QuerySet[Job]) -> None:
    """Run these jobs, and those that they add, in this thread. Raises the error of one that fails."""
    while job := wanted.filter(state=Job.State.QUEUED).order_by("id").first():
        run_job(job.pk)
    if failed := wanted.filter(state=Job.State.FAILED).first():
        raise Refusal(failed.error)
