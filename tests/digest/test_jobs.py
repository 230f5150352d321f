from datetime import timedelta

import pytest
from django.utils import timezone, translation

from digest import jobs
from digest.models import Job, Series

pytestmark = pytest.mark.django_db


def make_series(job):
    with jobs.finishing(job):
        Series.objects.create(name=f"attempt {job.attempts}")


def crash(job):
    raise ZeroDivisionError


@pytest.fixture
def job():
    return jobs.enqueue(Job.Kind.FOLD)


def test_a_job_delivered_twice_runs_once(job):
    jobs.run(job.pk, make_series)
    jobs.run(job.pk, make_series)
    assert Series.objects.count() == 1


def test_a_worker_given_up_for_dead_can_store_nothing(job):
    def stall(first_attempt):
        jobs.recover(silent_for=timedelta(0))
        jobs.run(job.pk, make_series)
        make_series(first_attempt)

    jobs.run(job.pk, stall)
    assert Series.objects.get().name == "attempt 2"
    assert Job.objects.get().state == "done"


def test_trying_again_does_not_revive_an_old_attempt(job):
    def stall(first_attempt):
        Job.objects.update(state="failed")
        jobs.retry(Job.objects.all())
        jobs.run(job.pk, lambda second_attempt: make_series(first_attempt))

    jobs.run(job.pk, stall)
    assert not Series.objects.exists()


def test_a_job_that_always_crashes_fails_after_its_attempts(job):
    for _ in range(5):
        jobs.run(job.pk, crash)
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("failed", jobs.MOST_ATTEMPTS)
    assert "ZeroDivisionError" in job.error


@pytest.mark.parametrize(("silence", "attempts", "state"), [(5, 1, "running"), (90, 1, "queued"), (90, 3, "failed")])
def test_the_sweep_takes_back_only_silent_jobs(job, silence, attempts, state):
    Job.objects.update(state="running", attempts=attempts, heartbeat=timezone.now() - timedelta(seconds=silence))
    jobs.recover()
    assert Job.objects.get().state == state


def test_a_job_speaks_the_language_of_whoever_started_it():
    with translation.override("ru"):
        job = jobs.enqueue(Job.Kind.FOLD)
    jobs.run(job.pk, crash)
    assert Job.objects.get().error.startswith("Непредвиденная ошибка")
