from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from digest import access, collect, tasks
from digest.collect import importing
from digest.models import Claim, Corpus, Document, Job, Series, User
from tests.drafts import queue_import, run_queued
from tests.samples import DAY, jsonl

pytestmark = pytest.mark.django_db(transaction=True)


class Killed(BaseException):
    pass


def queue(data=None, **options):
    return queue_import(data or jsonl(DAY), "Monday.JSONL.gz", **options)


def stop_after_first_batch(monkeypatch, error):
    store = importing._store_documents

    def store_once(corpus, documents):
        if corpus.documents.exists():
            raise error
        store(corpus, documents)

    monkeypatch.setattr(importing, "BATCH", 3)
    monkeypatch.setattr(importing, "_store_documents", store_once)


def discard_the_day_after():
    Job.objects.update(created=timezone.now() - timedelta(hours=25))
    collect.discard_failed_imports()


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
    queue(), queue(jsonl(DAY[1:]))
    run_queued()
    assert sorted(Series.objects.values_list("name", flat=True)) == ["Monday", "Monday (2)"]


def test_times_are_read_in_the_zone_of_the_series():
    queue(jsonl([{"text": "x", "date": "2026-03-03 07:30"}]), series=Series.objects.create(time_zone="Europe/Moscow"))
    run_queued()
    assert Document.objects.get().published.isoformat() == "2026-03-03T04:30:00+00:00"


def test_a_bad_file_stores_nothing(settings):
    queue(jsonl(DAY * 70) + b'{"text": "Late", "date": "03/04/2026"}')
    run_queued()
    assert "day first or month first" in Job.objects.get(state="failed", attempts=1).error
    discard_the_day_after()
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
    assert Job.objects.get(kind="import").state == "failed"
    discard_the_day_after()
    assert stored(settings) == (1, 0, 0, 0)


def test_uploading_twice_adds_nothing_and_an_overlap_adds_the_rest(as_admin):
    twins = [{"text": "Same"}] * 2
    queue(jsonl(DAY + twins))
    again = queue(jsonl(DAY + twins))
    run_queued()
    assert "uploaded before" in as_admin.get(f"/imports/{again.pk}/", follow=True).text
    series = Series.objects.get()
    same, more = queue(jsonl(twins + DAY[::-1]), series=series), queue(jsonl([*twins, *twins, DAY[0]]), series=series)
    run_queued()
    assert "nothing was added" in as_admin.get(f"/imports/{same.pk}/").text
    assert Corpus.objects.get(jobs=more).report["known"] == 3
    assert (Corpus.objects.count(), Document.objects.count(), Claim.objects.count()) == (2, len(DAY) + 4, 2)


def test_a_tables_columns_are_corrected_once_and_remembered(as_admin):
    def upload(rows, **fields):
        files = [ContentFile(f"Report\nWhat;Who;text\n{rows}".encode(), name="a.csv"), ContentFile(b"", name="b.txt")]
        return as_admin.post("/upload/", {"files": files, **fields}).url

    url = upload("Port shut;Wire;A storm came.")
    ((_, columns),) = as_admin.get(url).context["form"].tables()
    assert [(field.label, field.initial, samples) for field, samples in columns][1:] == [
        ("Who", "", ["Wire"]),
        ("text", "text", ["A storm came."]),
    ]
    assert "Choose the column" in as_admin.post(url, {}).text
    as_admin.post(
        url, {field.name: meaning for (field, _), meaning in zip(columns, ("title", "outlet", "text"), strict=True)}
    )
    run_queued()
    assert "b.txt</td><td>The file is empty." in as_admin.get(url, follow=True).text
    upload("Port open;Post;It passed.", series=Series.objects.get().pk)
    run_queued()
    assert list(Document.objects.values_list("title", "outlet")) == [("Port shut", "Wire"), ("Port open", "Post")]


def test_remembered_columns_can_be_corrected_again(as_admin):
    series = Series.objects.create(name="Daily")
    for first, options in (("outlet", {}), ("title", {"check_columns": "on"})):
        file = ContentFile(b"What,text\nPort shut,A storm came.", name="a.csv")
        url = as_admin.post("/upload/", {"files": [file], "series": series.pk, **options}).url
        ((_, ((what, _), (text, _))),) = as_admin.get(url).context["form"].tables()
        as_admin.post(url, {what.name: first, text.name: "text"})
        run_queued()
    assert (what.initial, Document.objects.latest("id").title) == ("outlet", "Port shut")
