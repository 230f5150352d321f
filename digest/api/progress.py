"""Following background work."""

from django.db.models import QuerySet
from django.http import FileResponse
from ninja import Router
from ninja.pagination import paginate

from digest import access, jobs
from digest.access import SignedInRequest
from digest.api.schemas import A_FILE, DigestDetails, JobOut, answers
from digest.models import Digest, Job
from digest.views import exports

router = Router(tags=["Jobs"])


@router.get("/jobs/{int:job_id}", response=answers(200, JobOut))
def get_job(request: SignedInRequest, job_id: int) -> Job:
    """Ask until its state is `done` or `failed`."""
    return access.job(request.user, job_id)


@router.get("/jobs/{int:job_id}/file", **A_FILE)
def download_export(request: SignedInRequest, job_id: int) -> FileResponse:
    return exports.download(request, job_id)


@router.get("/digests/{int:digest_id}/jobs", response=answers(200, list[JobOut]))
@paginate
def list_jobs(request: SignedInRequest, digest_id: int) -> QuerySet[Job]:
    return access.editable_digest(request.user, digest_id).jobs.order_by("id")


@router.post("/digests/{int:digest_id}/retry", response=answers(200, DigestDetails))
def retry(request: SignedInRequest, digest_id: int) -> Digest:
    """Run again the parts of its build or its publishing that failed."""
    digest = access.editable_digest(request.user, digest_id)
    jobs.retry(digest.jobs.filter(kind__in=Job.DIGEST_KINDS))
    return digest
