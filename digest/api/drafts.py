"""Building, reading and editing a draft."""

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, Union

from django.db.models import QuerySet
from django.utils import translation
from ninja import Body, Router, Status
from ninja.pagination import paginate
from pydantic import Field

from digest import access, build, edit, export
from digest.access import SignedInRequest
from digest.api.arguments import Build, Order
from digest.api.schemas import DigestDetails, DigestOut, DocumentOut, EntryOut, JobOut, answers
from digest.models import Digest, Document, Entry, Job

if TYPE_CHECKING:
    AnyAction: TypeAlias = edit.Action
else:
    AnyAction = Annotated[Union[*edit.SCHEMAS.values()], Field(discriminator="action")]

router = Router(tags=["Drafts"])


@router.post("/series/{int:series_id}/digests", response=answers(202, DigestDetails))
def build_next_issue(request: SignedInRequest, series_id: int) -> Status[Digest]:
    """From all that no issue has claimed. If the series has an open draft, that is returned."""
    return Status(202, build.start_recurring(access.series(request.user, series_id)))


@router.post("/corpora/{int:corpus_id}/digests", response=answers(202, DigestDetails))
def build_from_corpus(request: SignedInRequest, corpus_id: int, sent: Build) -> Status[Digest]:
    corpus = access.corpus(request.user, corpus_id)
    ordering = sent.method or "", sent.similarity or ""
    return Status(202, build.start_digest(corpus, sent.title or corpus.name, sent.text_mode, *ordering))


@router.get("/digests", response=answers(200, list[DigestOut]))
@paginate
def list_digests(request: SignedInRequest, series_id: int | None = None) -> QuerySet[Digest]:
    found = access.digests(request.user).order_by("-id")
    return found if series_id is None else found.filter(series__id=series_id)


@router.get("/digests/{int:digest_id}", response=answers(200, DigestDetails))
def get_digest(request: SignedInRequest, digest_id: int) -> Digest:
    """A build is over when its state is `draft`, or when it has errors."""
    return access.digest(request.user, digest_id)


@router.get("/digests/{int:digest_id}/composition", response=answers(200, dict[str, Any]))
def read_digest(request: SignedInRequest, digest_id: int) -> Any:
    """Its sections, stories and entries with their ids, as in the JSON export, and a draft's empty sections."""
    digest = access.digest(request.user, digest_id)
    if digest.state == Digest.State.BUILDING:
        raise edit.still_building()
    with translation.override(digest.series.language):
        return digest.composition or export.compose(digest)


@router.get("/digests/{int:digest_id}/unsorted", response=answers(200, list[EntryOut]))
@paginate
def list_unsorted(request: SignedInRequest, digest_id: int) -> QuerySet[Entry]:
    return _tray(request, digest_id, Entry.Tray.UNSORTED)


@router.get("/digests/{int:digest_id}/excluded", response=answers(200, list[EntryOut]))
@paginate
def list_excluded(request: SignedInRequest, digest_id: int) -> QuerySet[Entry]:
    return _tray(request, digest_id, Entry.Tray.EXCLUDED)


@router.get("/digests/{int:digest_id}/late", response=answers(200, list[DocumentOut]))
@paginate
def list_late(request: SignedInRequest, digest_id: int) -> QuerySet[Document]:
    return build.late_documents(access.draft(request.user, digest_id)).order_by("id")


@router.post("/digests/{int:digest_id}/edits", response=answers(200, DigestDetails))
def edit_draft(request: SignedInRequest, digest_id: int, sent: Body[AnyAction]) -> Digest:
    """Any one of the editor's operations."""
    edit.apply(access.editable_digest(request.user, digest_id), request.user, sent)
    return access.digest(request.user, digest_id)


@router.post("/digests/{int:digest_id}/take-in", response=answers(202, JobOut))
def take_in(request: SignedInRequest, digest_id: int) -> Status[Job]:
    """Put the late documents beside their kin."""
    return Status(202, build.queue_take_in(access.draft(request.user, digest_id), request.user))


@router.post("/sections/{int:section_id}/order", response=answers(202, JobOut))
def order_again(request: SignedInRequest, section_id: int, sent: Order) -> Status[Job]:
    section = access.section(request.user, section_id)
    return Status(202, build.queue_reorder(section, sent.method, sent.similarity, request.user))


def _tray(request: SignedInRequest, digest_id: int, tray: Entry.Tray) -> QuerySet[Entry]:
    return access.draft(request.user, digest_id).entries.filter(tray=tray).select_related("document").order_by("id")
