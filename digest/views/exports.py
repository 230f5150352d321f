from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from digest import access, export
from digest.access import SignedInRequest
from digest.forms.editing import ExportForm
from digest.forms.fields import valid
from digest.models import Job


@require_POST
def start(request: SignedInRequest, digest_id: int) -> HttpResponse:
    job = export.queue_export(access.draft(request.user, digest_id), **valid(ExportForm(request.POST)), by=request.user)
    return render(request, "editor/export.html", {"job": job})


@require_safe
def progress(request: SignedInRequest, job_id: int) -> HttpResponse:
    return render(request, "editor/export.html", {"job": access.job(request.user, job_id, Job.Kind.EXPORT)})


@require_safe
def download(request: SignedInRequest, job_id: int) -> FileResponse:
    job = access.job(request.user, job_id, Job.Kind.EXPORT)
    if not job.file:
        raise Http404
    return FileResponse(job.file.open("rb"), as_attachment=True, filename=job.arguments["file_name"])
