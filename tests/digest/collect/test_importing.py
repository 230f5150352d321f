import pytest
from django.core.files.base import ContentFile

from digest import access, collect, tasks
from digest.collect import importing
from digest.models import Corpus, Document, Job, Series, User
from tests.drafts import run_queued
from tests.samples import DAY, jsonl

pytestmark = pytest.mark.django_db


class Killed(BaseException):
    pass


def queue(data=None, **options):
    return collect.queue_import(ContentFile(data or jsonl(DAY), name="Monday.JSONL.gz"), **options)


def stop_after_first_batch(monkeypatch, error):
    store = importing._store_documents

    def store_once(corpus, documents):
        if corpus.documents.exists():
            raise error
        store(corpus, documents)

    monkeypatch.setattr(importing, "BATCH", 3)
    monkeypatch.setattr(importing, "_store_documents", store_once)


def stored(settings):
    files = [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]
    return Series.objects.count(), Corpus.objects.count(), Document.objects.count(), len(files)


def test_an_upload_without_a_series_makes_one_for_the_chosen_analysts(settings):
    analyst = User.objects.create_user("analyst")
    queue(members=[analyst])
    run_queued()
    corpus = access.corpora(analyst).get()
    assert (corpus.name, corpus.series.name, corpus.report["read"]) == ("Monday", "Monday", len(DAY))
    assert stored(settings) == (1, 1, len(DAY), 0)


def test_new_series_get_different_names():
    queue(), queue()
    run_queued()
    assert sorted(Series.objects.values_list("name", flat=True)) == ["Monday", "Monday (2)"]


def test_times_are_read_in_the_zone_of_the_series():
    queue(jsonl([{"text": "x", "date": "2026-03-03 07:30"}]), series=Series.objects.create(time_zone="Europe/Moscow"))
    run_queued()
    assert Document.objects.get().published.isoformat() == "2026-03-03T04:30:00+00:00"


def test_a_bad_file_stores_nothing(settings):
    queue(b"name,age\nx,1\n")
    run_queued()
    assert "no column named" in Job.objects.get(state="failed", attempts=1).error
    assert stored(settings) == (0, 0, 0, 0)


def test_an_import_killed_halfway_is_hidden_and_then_stored_once(monkeypatch, settings, admin):
    queue()
    with monkeypatch.context() as patch, pytest.raises(Killed):
        stop_after_first_batch(patch, Killed)
        run_queued()
    assert (Document.objects.count(), access.corpora(admin).count()) == (3, 0)
    Job.objects.update(state="queued")
    run_queued()
    assert stored(settings) == (1, 1, len(DAY), 0)


def test_an_import_that_always_crashes_leaves_only_the_series_that_was_there(monkeypatch, settings):
    queue(series=Series.objects.create(name="Daily"))
    stop_after_first_batch(monkeypatch, OSError)
    for _ in range(3):
        run_queued()
        tasks.sweep()
    assert Job.objects.get().state == "failed"
    assert stored(settings) == (1, 0, 0, 0)
