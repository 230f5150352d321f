"""The patterns page of a corpus or a series."""

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from digest import access, jobs, patterns
from digest.access import SignedInRequest
from digest.forms.fields import valid
from digest.forms.series import MessageForm
from digest.models import Job


@require_safe
def show(request: SignedInRequest, series_id: int = 0, corpus_id: int = 0) -> HttpResponse:
    scope = _scope(request, series_id, corpus_id)
    job = patterns.pending_survey(scope)
    if HtmxDetails(request):
        return render(request, "progress.html", {"job": job}) if job else HttpResponseClientRefresh()
    context = {
        "scope": scope,
        "series": scope.series,
        "job": job,
        "listing": None if job else patterns.listing_of(scope, request.GET.get("page")),
        "tables": patterns.score_tables(scope.corpus.pattern_scores if scope.corpus else None),
        "form": MessageForm(),
    }
    return render(request, "patterns/page.html", context)


@require_POST
def retry(request: SignedInRequest, series_id: int = 0, corpus_id: int = 0) -> HttpResponse:
    scope = _scope(request, series_id, corpus_id)
    jobs.retry(scope.series.jobs.filter(kind=Job.Kind.PATTERNS, corpus=scope.corpus))
    return redirect(request.path.removesuffix("retry/"))


@require_POST
def match(request: SignedInRequest, series_id: int) -> HttpResponse:
    series = access.series(request.user, series_id)
    found = patterns.match_pasted(series, **valid(MessageForm(request.POST)))
    return render(request, "patterns/match.html", {"listed": found})


@require_safe
def download(
    request: SignedInRequest, pattern_id: int, series_id: int = 0, corpus_id: int = 0
) -> StreamingHttpResponse:
    scope = _scope(request, series_id, corpus_id)
    lines = patterns.pattern_csv(scope, get_object_or_404(scope.series.patterns, pk=pattern_id))
    headers = {"Content-Disposition": f'attachment; filename="pattern-{pattern_id}.csv"'}
    return StreamingHttpResponse(lines, content_type="text/csv; charset=utf-8", headers=headers)


def _scope(request: SignedInRequest, series_id: int, corpus_id: int) -> patterns.Scope:
    if series_id:
        return patterns.Scope(access.series(request.user, series_id))
    corpus = access.corpus(request.user, corpus_id)
    return patterns.Scope(corpus.series, corpus)
