"""Storing what was read, so that a corpus appears whole or not at all."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, count

from django.core.files import File
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from digest import jobs
from digest.collect.reading import Reading, read_file
from digest.errors import Refusal
from digest.models import Corpus, Document, Job, Series, User
from digest.models.series import NAME_LENGTH
from digest.plaintext import clean_line

BATCH = 500
PERCENT_FOR_READING = 40


def corpus_name(file_name: str) -> str:
    return clean_line(re.sub(r"(\.\w{3,6})?(\.gz)?$", "", file_name, count=1, flags=re.I) or file_name)[:NAME_LENGTH]


def queue_import(
    upload: File[bytes], *, series: Series | None = None, members: Iterable[User] = (), date_order: str = ""
) -> Job:
    """Without a series, the import makes one. Either way `members` join it."""
    arguments = {
        "file_name": clean_line(upload.name or ""),
        "series": series.pk if series else None,
        "members": [member.pk for member in members],
        "date_order": date_order,
    }
    return jobs.enqueue(Job.Kind.IMPORT, arguments=arguments, file=jobs.store_file(upload))


def import_upload(job: Job) -> None:
    _discard_half_stored(job)
    try:
        _import(job)
    except Refusal:
        _discard_upload(job)
        raise
    _discard_upload(job)


def store(reading: Reading, name: str) -> Corpus:
    """Store a small or private reading at once, in a series of its own."""
    with transaction.atomic():
        corpus = _new_corpus(reading, name, None)
        _store_documents(corpus, reading.documents)
        _reveal(corpus, reading)
    return corpus


def discard_failed_imports() -> None:
    """Remove what imports left behind when they crashed or were killed."""
    for job in Job.objects.filter(kind=Job.Kind.IMPORT).exclude(state__in=Job.OPEN_STATES).exclude(file=""):
        _discard_half_stored(job)
        _discard_upload(job)


def _import(job: Job) -> None:
    series = Series.objects.filter(pk=job.arguments["series"]).first()
    if job.arguments["series"] and not series:
        raise Refusal(_("The series was deleted before the import began."))
    # Cached, so that the row is written only when the whole number changes.
    show: Callable[[int], None] = lru_cache(maxsize=1)(lambda percent: jobs.update(job, percent=percent))
    with job.file.open("rb") as file:
        zone = series.zone if series else timezone.get_default_timezone()
        reading = read_file(
            file, zone, job.arguments["date_order"], lambda share: show(int(PERCENT_FOR_READING * share))
        )
    with transaction.atomic():
        corpus = _new_corpus(reading, corpus_name(job.arguments["file_name"]), series)
        jobs.update(job, corpus=corpus)
    total = len(reading.documents)
    for start in range(0, total, BATCH):
        with transaction.atomic():
            jobs.update(job, percent=PERCENT_FOR_READING + (100 - PERCENT_FOR_READING) * start // total)
            _store_documents(corpus, reading.documents[start : start + BATCH])
    with jobs.finishing(job):
        corpus.series.members.add(*User.objects.filter(pk__in=job.arguments["members"]))
        _reveal(corpus, reading)


def _new_corpus(reading: Reading, name: str, series: Series | None) -> Corpus:
    if series is None:
        taken = set(Series.objects.values_list("name", flat=True))
        names = chain([name], (f"{name[: NAME_LENGTH - 10]} ({number})" for number in count(2)))
        series = Series.objects.create(
            name=next(free for free in names if free not in taken), language=reading.language
        )
    return Corpus.objects.create(name=name, series=series)


def _store_documents(corpus: Corpus, documents: list[Document]) -> None:
    for document in documents:
        document.series_id, document.corpus_id = corpus.series_id, corpus.pk
    Document.objects.bulk_create(documents)


def _reveal(corpus: Corpus, reading: Reading) -> None:
    corpus.hidden, corpus.report = False, reading.report()
    corpus.save(update_fields=["hidden", "report"])


def _discard_half_stored(job: Job) -> None:
    for corpus in Corpus.objects.filter(pk=job.corpus_id or 0, hidden=True):
        while batch := list(corpus.documents.values_list("id", flat=True)[:BATCH]):
            Document.objects.filter(pk__in=batch).only("id").delete()
        with transaction.atomic():
            corpus.delete()
            if not job.arguments["series"]:
                Series.objects.filter(pk=corpus.series_id, corpora=None).delete()


def _discard_upload(job: Job) -> None:
    job.file.delete(save=False)
    Job.objects.filter(pk=job.pk).update(file="")
