"""Who may see and change what. Every page and API call gets its objects here.

An admin reaches everything. An analyst works on the series that they are a member of, and a reader sees those
series' published issues. Anything else answers 404, so that nobody learns what exists.
"""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from digest.models import (
    Alert,
    Comparison,
    Corpus,
    Digest,
    Document,
    Entry,
    Feed,
    IssueFile,
    Job,
    Outcome,
    Rubric,
    Section,
    Series,
    Story,
    User,
)


class SignedInRequest(HttpRequest):
    """What a view receives once the middleware has let the request through."""

    user: User


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view_func: Callable[..., Any], *arguments: Any) -> Any:
        # The API asks for a token instead.
        is_api = request.resolver_match and request.resolver_match.namespace == "api"
        return None if is_api else super().process_view(request, view_func, *arguments)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # A script would follow a redirect and take the sign-in page for success.
        if HtmxDetails(request):
            message = _("You are signed out. Reload the page to sign in.")
            return HttpResponse(message, status=403, content_type="text/plain; charset=utf-8")
        return super().handle_no_permission(request, view_func)


def require_admin(user: User) -> None:
    if not user.is_admin:
        raise Http404


def require_editor(user: User) -> None:
    if not user.can_edit:
        raise Http404


def visible_series(user: User) -> QuerySet[Series]:
    return Series.objects.all() if user.is_admin else user.series.all()


def editable_series(user: User) -> QuerySet[Series]:
    return visible_series(user) if user.can_edit else Series.objects.none()


def corpora(user: User) -> QuerySet[Corpus]:
    return Corpus.objects.filter(series__in=editable_series(user), hidden=False).select_related("series")


def digests(user: User) -> QuerySet[Digest]:
    found = Digest.objects.filter(series__in=visible_series(user)).select_related("series")
    return (found if user.can_edit else found.filter(state=Digest.State.PUBLISHED)).defer("composition", "series__logo")


def drafts(user: User) -> QuerySet[Digest]:
    return digests(user).filter(state=Digest.State.DRAFT)


def alerts(user: User) -> QuerySet[Alert]:
    return Alert.objects.filter(series__in=editable_series(user), dismissed=False).select_related("series")


def jobs(user: User) -> QuerySet[Job]:
    if user.is_admin:
        return Job.objects.all()
    series = editable_series(user)
    own_import = Q(kind=Job.Kind.IMPORT, actor=user, series=None) if user.can_edit else Q(pk=None)
    return Job.objects.filter(Q(series__in=series) | Q(digest__series__in=series) | own_import)


def series(user: User, series_id: int) -> Series:
    return get_object_or_404(editable_series(user), pk=series_id)


def rubric(user: User, rubric_id: int) -> Rubric:
    return get_object_or_404(Rubric, series__in=editable_series(user), pk=rubric_id)


def feed(user: User, feed_id: int) -> Feed:
    return get_object_or_404(Feed, series__in=editable_series(user), pk=feed_id)


def alert(user: User, alert_id: int) -> Alert:
    return get_object_or_404(alerts(user), pk=alert_id)


def corpus(user: User, corpus_id: int) -> Corpus:
    return get_object_or_404(corpora(user), pk=corpus_id)


def digest(user: User, digest_id: int) -> Digest:
    return get_object_or_404(digests(user), pk=digest_id)


def editable_digest(user: User, digest_id: int) -> Digest:
    require_editor(user)
    return digest(user, digest_id)


def draft(user: User, digest_id: int) -> Digest:
    return get_object_or_404(drafts(user), pk=digest_id)


def issue(user: User, digest_id: int) -> Digest:
    return get_object_or_404(digests(user), state=Digest.State.PUBLISHED, pk=digest_id)


def issue_file(user: User, digest_id: int, file_format: str) -> IssueFile:
    return get_object_or_404(issue(user, digest_id).files, format=file_format)


def section(user: User, section_id: int) -> Section:
    return get_object_or_404(Section, digest__in=drafts(user), pk=section_id)


def story(user: User, story_id: int) -> Story:
    return get_object_or_404(Story, section__digest__in=drafts(user), pk=story_id)


def entry(user: User, entry_id: int) -> Entry:
    return get_object_or_404(Entry, digest__in=drafts(user), pk=entry_id)


def document(user: User, document_id: int) -> Document:
    documents = Document.objects.filter(series__in=editable_series(user)).exclude(corpus__hidden=True)
    return get_object_or_404(documents.select_related("series"), pk=document_id)


def job(user: User, job_id: int, kind: Job.Kind | None = None) -> Job:
    return get_object_or_404(jobs(user).filter(kind=kind) if kind else jobs(user), pk=job_id)


def comparison(user: User, comparison_id: int) -> Comparison:
    require_admin(user)
    return get_object_or_404(Comparison.objects.select_related("corpus"), pk=comparison_id)


def outcome(user: User, outcome_id: int) -> Outcome:
    require_admin(user)
    return get_object_or_404(Outcome, pk=outcome_id)
