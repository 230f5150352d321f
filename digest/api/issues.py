"""Exporting and publishing."""

from django.http import FileResponse
from ninja import Router, Status

from digest import access, export
from digest.access import SignedInRequest
from digest.api.arguments import Export, Format, Publish
from digest.api.schemas import A_FILE, DigestDetails, JobOut, answers
from digest.models import Digest, Job
from digest.views import issues

router = Router(tags=["Issues"])


@router.post("/digests/{int:digest_id}/exports", response=answers(202, JobOut))
def export_draft(request: SignedInRequest, digest_id: int, sent: Export) -> Status[Job]:
    """When the job is done, download its file."""
    return Status(202, export.queue_export(access.draft(request.user, digest_id), sent.format, request.user))


@router.post("/digests/{int:digest_id}/publish", response=answers(200, DigestDetails))
def publish(request: SignedInRequest, digest_id: int, sent: Publish) -> Digest:
    """Freeze it as a numbered issue. Its files follow in the background."""
    digest = access.editable_digest(request.user, digest_id)
    export.publish(digest, request.user, sent.leave_unsorted, sent.send)
    return digest


@router.get("/digests/{int:digest_id}/files/{file_format}", **A_FILE)
def download_issue(request: SignedInRequest, digest_id: int, file_format: Format) -> FileResponse:
    return issues.download(request, digest_id, file_format)


@router.post("/digests/{int:digest_id}/corrections", response=answers(200, DigestDetails))
def correct(request: SignedInRequest, digest_id: int) -> Digest:
    """A draft of the issue's next revision."""
    access.require_editor(request.user)
    return export.start_correction(access.issue(request.user, digest_id))
