from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from digest import access, build, jobs
from digest.access import SignedInRequest
from digest.forms.ordering import DigestForm
from digest.models import Digest, Job
from digest.views import corpora, editor, issues
from digest.views.responses import go_to


@require_POST
def create(request: SignedInRequest, corpus_id: int) -> HttpResponse:
    corpus = access.corpus(request.user, corpus_id)
    form = DigestForm(request.POST)
    if not form.is_valid():
        return corpora.render_report(request, corpus, form)
    asked = form.cleaned_data
    digest = build.start_digest(
        corpus, asked["title"] or corpus.name, method=asked["method"], similarity=asked["similarity"]
    )
    return redirect("digest", digest.pk)


@require_POST
def build_now(request: SignedInRequest, series_id: int) -> HttpResponse:
    return redirect("digest", build.start_recurring(access.series(request.user, series_id)).pk)


@require_safe
@never_cache  # or the Back button would show the order from before the last drops
def show(request: SignedInRequest, digest_id: int) -> HttpResponse:
    digest = access.digest(request.user, digest_id)
    if digest.state == Digest.State.BUILDING:
        return _render_build(request, digest, "digests/building.html")
    return (editor if digest.state == Digest.State.DRAFT else issues).render_page(request, digest)  # type: ignore[no-any-return]


@require_safe
def progress(request: SignedInRequest, digest_id: int) -> HttpResponse:
    digest = access.editable_digest(request.user, digest_id)
    if digest.state == Digest.State.BUILDING:
        return _render_build(request, digest, "digests/progress.html")
    return go_to(request, "digest", digest.pk)


@require_POST
def retry(request: SignedInRequest, digest_id: int) -> HttpResponse:
    digest = access.editable_digest(request.user, digest_id)
    jobs.retry(digest.jobs.filter(kind__in=Job.DIGEST_KINDS))
    return redirect("digest", digest_id)


def _render_build(request: SignedInRequest, digest: Digest, template: str) -> HttpResponse:
    own = list(build.build_jobs(digest).select_related("section"))
    stuck = any(job.state == Job.State.FAILED for job in own) and not any(job.is_open for job in own)
    return render(request, template, {"digest": digest, "jobs": own, "stuck": stuck})
