"""Series, and getting documents into them."""

from typing import Annotated

from django.db.models import QuerySet
from ninja import File, Form, Query, Router, Status, UploadedFile
from ninja.pagination import paginate

from digest import access, collect, feeds, search
from digest.access import SignedInRequest
from digest.api.arguments import Push
from digest.api.schemas import CorpusOut, DocumentOut, JobOut, Pushed, SeriesOut, answers
from digest.collect import limits
from digest.collect.dates import DateOrder
from digest.models import Corpus, Document, Job, Series

router = Router(tags=["Collect"])


@router.get("/series", response=answers(200, list[SeriesOut]))
@paginate
def list_series(request: SignedInRequest) -> QuerySet[Series]:
    return access.visible_series(request.user).order_by("id").defer("logo")


@router.post("/series/{int:series_id}/documents", response=answers(200, list[Pushed]))
def push_documents(request: SignedInRequest, series_id: int, sent: Push) -> list[Pushed]:
    """They wait for the next issue. One that is there already is not added again, so a call can be repeated."""
    added = feeds.add_documents(access.series(request.user, series_id), [own.as_text() for own in sent.documents])
    return [Pushed(id=document.pk, is_new=is_new) for document, is_new in added]


@router.get("/series/{int:series_id}/documents", response=answers(200, list[DocumentOut]))
@paginate
def find_documents(
    request: SignedInRequest, series_id: int, q: Annotated[str, Query(max_length=2000)] = ""
) -> QuerySet[Document]:
    """The latest thousand that fit a query in the language of rules."""
    found = search.search(access.series(request.user, series_id), q)
    return Document.objects.filter(pk__in=found.ids).order_by("-id")


@router.post("/corpora", response=answers(202, JobOut))
def upload_corpus(
    request: SignedInRequest,
    files: File[list[UploadedFile]],
    series_id: Form[int | None] = None,
    for_next_issue: Form[bool] = True,
    date_order: Form[DateOrder | None] = None,
) -> Status[Job]:
    """Without a series, it makes one. Columns are guessed, or taken as the series has saved them."""
    access.require_editor(request.user)
    series = None if series_id is None else access.series(request.user, series_id)
    limits.check_size(sum(file.size or 0 for file in files))
    job = collect.hold_import(files, by=request.user, series=series, for_next_issue=for_next_issue)
    collect.release_import(job, date_order=date_order or "")
    return Status(202, access.job(request.user, job.pk))


@router.get("/corpora", response=answers(200, list[CorpusOut]))
@paginate
def list_corpora(request: SignedInRequest) -> QuerySet[Corpus]:
    return access.corpora(request.user).order_by("-id")


@router.get("/corpora/{int:corpus_id}", response=answers(200, CorpusOut))
def get_corpus(request: SignedInRequest, corpus_id: int) -> Corpus:
    return access.corpus(request.user, corpus_id)
