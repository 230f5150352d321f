"""What workers run: Celery's two tasks, and the work behind each kind of job."""

from typing import Any

from celery.signals import task_postrun
from django.db import close_old_connections
from django.db.models import QuerySet

from digest import build, collect, compare, export, jobs, patterns
from digest.broker import RUN_TASK, SWEEP_TASK, app
from digest.errors import Refusal
from digest.models import Job

WORK = {
    Job.Kind.IMPORT: collect.import_upload,
    Job.Kind.FOLD: build.fold_copies,
    Job.Kind.ARRANGE: build.arrange_section,
    Job.Kind.EXPORT: export.write_export,
    Job.Kind.COMPARE: compare.run_comparison,
    Job.Kind.PATTERNS: patterns.survey,
}


@app.task(name=RUN_TASK)
def run_job(job_id: int) -> None:
    jobs.run(job_id, lambda job: WORK[Job.Kind(job.kind)](job))


@app.task(name=SWEEP_TASK)
def sweep() -> None:
    jobs.recover()
    collect.discard_failed_imports()
    export.discard_old_exports()


@task_postrun.connect
def close_connections(**kwargs: Any) -> None:
    close_old_connections()


def run_inline(wanted: QuerySet[Job]) -> None:
    """Run these jobs, and those that they add, in this thread. Raises the error of one that fails."""
    while job := wanted.filter(state=Job.State.QUEUED).order_by("id").first():
        run_job(job.pk)
    if failed := wanted.filter(state=Job.State.FAILED).first():
        raise Refusal(failed.error)
