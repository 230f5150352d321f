from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from digest import access, collect
from digest.access import SignedInRequest
from digest.collect import limits
from digest.models import Corpus, Job
from digest.views.forms import UploadForm
from digest.views.ordering_forms import DigestForm
from digest.views.responses import go_to


def upload(request: SignedInRequest) -> HttpResponse:
    access.require_admin(request.user)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        return go_to(request, "import", collect.queue_import(**form.cleaned_data).pk)
    return render(request, "corpora/upload.html", {"form": form, "too_large": limits.too_large()})


@require_safe
def import_progress(request: SignedInRequest, job_id: int) -> HttpResponse:
    job = access.import_job(request.user, job_id)
    if job.state == Job.State.DONE:
        return go_to(request, "corpus", access.corpus(request.user, job.corpus_id or 0).pk)
    return render(request, "corpora/progress.html" if HtmxDetails(request) else "corpora/import.html", {"job": job})


@require_safe
def report(request: SignedInRequest, corpus_id: int) -> HttpResponse:
    corpus = access.corpus(request.user, corpus_id)
    return render_report(request, corpus, DigestForm(initial={"title": corpus.name}))


def render_report(request: SignedInRequest, corpus: Corpus, form: DigestForm) -> HttpResponse:
    context = {
        "corpus": corpus,
        "report": corpus.report,
        "sample": corpus.documents.select_related("series").order_by("id")[:5],
        "form": form,
    }
    return render(request, "corpora/report.html", context)
