"""Building each series' draft on time, with nobody present."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from digest import build, feeds, jobs, mail
from digest.models import Job, Series


def next_build(series: Series, after: datetime) -> datetime | None:
    """A time that a clock change skips comes an hour later, and one that it repeats comes once."""
    if series.schedule_time is None:
        return None
    days = (after.astimezone(series.zone).date() + timedelta(days=ahead) for ahead in range(8))
    chosen = (day for day in days if day.weekday() in series.schedule_weekdays)
    moments = (datetime.combine(day, series.schedule_time, series.zone).astimezone(UTC) for day in chosen)
    return next((moment for moment in moments if moment > after), None)


def reschedule(series: Series) -> None:
    Series.objects.filter(pk=series.pk).update(next_build=next_build(series, timezone.now()))


def queue_due_builds() -> None:
    """However many times were missed, there is one build; and one only, however many schedulers call this."""
    now = timezone.now()
    for series in Series.objects.filter(next_build__lte=now):
        due = Series.objects.filter(pk=series.pk, next_build=series.next_build)
        with transaction.atomic(), translation.override(series.language):
            if due.update(next_build=next_build(series, now)):
                jobs.enqueue(Job.Kind.SCHEDULE, series=series)


def run_scheduled(job: Job) -> None:
    series = Series.objects.get(jobs=job)
    feeds.read_now(series.feeds.all())
    with jobs.finishing(job):
        waiting = build.waiting_for(series).count()
        if draft := build.open_draft(series):
            text = _("No draft was built: “%(title)s” is not published yet. New documents in its tray: %(count)d.")
            mail.alert(series, text % {"title": draft.title, "count": waiting}, draft)
        elif waiting:
            Job.objects.filter(pk=job.pk).update(digest=build.start_recurring(series))
        else:
            text = _("The scheduled draft is empty: nothing new was collected. Feeds that fail: %(failed)d of %(all)d.")
            failed = series.feeds.filter(failures__gt=0, paused=False).count()
            mail.alert(series, text % {"failed": failed, "all": series.feeds.count()})


def report_failed_builds() -> None:
    scheduled = Q(kind=Job.Kind.SCHEDULE) | Q(kind__in=Job.BUILD_KINDS, digest__jobs__kind=Job.Kind.SCHEDULE)
    for job in Job.objects.filter(scheduled, state=Job.State.FAILED, reported=False):
        series = Series.objects.get(pk=job.digest.series_id if job.digest else job.series_id or 0)
        with transaction.atomic(), translation.override(series.language):
            if Job.objects.filter(pk=job.pk, reported=False).update(reported=True):
                mail.alert(series, _("The scheduled build failed: %(error)s") % {"error": job.error}, job.digest)
