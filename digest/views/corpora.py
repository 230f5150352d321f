from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from digest import access, collect
from digest.access import SignedInRequest
from digest.collect import limits
from digest.forms.ordering import DigestForm
from digest.forms.uploads import PreviewForm, UploadForm
from digest.models import Claim, Corpus, Job
from digest.views.responses import go_to, posted


def upload(request: SignedInRequest) -> HttpResponse:
    access.require_editor(request.user)
    form = UploadForm(request.user, **posted(request), initial={"series": request.GET.get("series")})
    if form.is_valid():
        job = collect.hold_import(**form.cleaned_data, by=request.user)
        if not collect.previews_of(job):
            collect.release_import(job)
        return go_to(request, "import", job.pk)
    return render(request, "corpora/upload.html", {"form": form, "too_large": limits.too_large()})


def follow_import(request: SignedInRequest, job_id: int) -> HttpResponse:
    """Its preview, its progress, or why it failed."""
    job = access.job(request.user, job_id, Job.Kind.IMPORT)
    if job.state == Job.State.DONE and job.corpus_id:
        if job.arguments.get("again"):
            messages.info(request, _("These files were uploaded before, so nothing was added."))
        return go_to(request, "corpus", access.corpus(request.user, job.corpus_id).pk)
    if HtmxDetails(request):
        return render(request, "progress.html", {"job": job}) if job.is_open else go_to(request, "import", job.pk)
    form = None
    if not job.is_open and job.uploads.exists():
        form = PreviewForm(request.POST if request.method == "POST" else None, collect.previews_of(job))
        if form.is_valid():
            collect.release_import(job, **form.cleaned_data)
            return redirect("import", job.pk)
    return render(request, "corpora/import.html", {"job": job, "form": form, "report": job.arguments.get("report")})


@require_safe
def report(request: SignedInRequest, corpus_id: int) -> HttpResponse:
    corpus = access.corpus(request.user, corpus_id)
    return render_report(request, corpus, DigestForm(initial={"title": corpus.name}))


def render_report(request: SignedInRequest, corpus: Corpus, form: DigestForm) -> HttpResponse:
    context = {
        "corpus": corpus,
        "report": corpus.report,
        "sample": corpus.documents.select_related("series").order_by("id")[:5],
        "waiting": Claim.objects.filter(digest=None, series=corpus.series_id, document__corpus=corpus).count(),
        "form": form,
    }
    return render(request, "corpora/report.html", context)
