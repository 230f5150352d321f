"""Who may see and change what. Every view gets its objects here.

An admin reaches everything, and an analyst the series that they are a member of.
Anything else answers 404, so that nobody learns what exists.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core import signing
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from digest.models import Comparison, Corpus, Digest, Document, Entry, Job, Outcome, Series, Story, User
from digest.models.locking import lock_installation

SETUP_LINK_LIFE = timedelta(days=1)


class SignedInRequest(HttpRequest):
    """What a view receives once the middleware has let the request through."""

    user: User


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # A script would follow a redirect and take the sign-in page for success.
        if HtmxDetails(request):
            message = _("You are signed out. Reload the page to sign in.")
            return HttpResponse(message, status=403, content_type="text/plain; charset=utf-8")
        return super().handle_no_permission(request, view_func)


def require_admin(user: User) -> None:
    if not user.is_admin:
        raise Http404


def visible_series(user: User) -> QuerySet[Series]:
    return Series.objects.all() if user.is_admin else user.series.all()


def corpora(user: User) -> QuerySet[Corpus]:
    return Corpus.objects.filter(series__in=visible_series(user), hidden=False).select_related("series")


def digests(user: User) -> QuerySet[Digest]:
    return Digest.objects.filter(series__in=visible_series(user)).select_related("series").defer("composition")


def imports(user: User) -> QuerySet[Job]:
    return Job.objects.filter(kind=Job.Kind.IMPORT) if user.is_admin else Job.objects.none()


def series(user: User, series_id: int) -> Series:
    return get_object_or_404(visible_series(user), pk=series_id)


def corpus(user: User, corpus_id: int) -> Corpus:
    return get_object_or_404(corpora(user), pk=corpus_id)


def digest(user: User, digest_id: int) -> Digest:
    return get_object_or_404(digests(user), pk=digest_id)


def draft(user: User, digest_id: int) -> Digest:
    return get_object_or_404(_drafts(user), pk=digest_id)


def editable_story(user: User, story_id: int) -> Story:
    stories = Story.objects.filter(section__digest__in=_drafts(user)).select_related("section__digest__series")
    return get_object_or_404(stories.defer("section__digest__composition"), pk=story_id)


def editable_entry(user: User, entry_id: int) -> Entry:
    entries = Entry.objects.filter(digest__in=_drafts(user)).select_related("digest__series")
    return get_object_or_404(entries.defer("digest__composition"), pk=entry_id)


def document(user: User, document_id: int) -> Document:
    documents = Document.objects.filter(series__in=visible_series(user)).exclude(corpus__hidden=True)
    return get_object_or_404(documents.select_related("series"), pk=document_id)


def import_job(user: User, job_id: int) -> Job:
    return get_object_or_404(imports(user), pk=job_id)


def export_job(user: User, job_id: int) -> Job:
    return get_object_or_404(Job, kind=Job.Kind.EXPORT, digest__in=digests(user), pk=job_id)


def comparison(user: User, comparison_id: int) -> Comparison:
    require_admin(user)
    return get_object_or_404(Comparison.objects.select_related("corpus"), pk=comparison_id)


def outcome(user: User, outcome_id: int) -> Outcome:
    require_admin(user)
    return get_object_or_404(Outcome, pk=outcome_id)


def _drafts(user: User) -> QuerySet[Digest]:
    return digests(user).filter(state=Digest.State.DRAFT)


def awaits_first_admin() -> bool:
    return not User.objects.exists()


def setup_token() -> str:
    return signing.dumps("admin", salt="setup")


def require_setup_token(token: str) -> None:
    """The link works only while there is no user, and so only once. Call it in the transaction that makes one."""
    try:
        signing.loads(token, salt="setup", max_age=SETUP_LINK_LIFE)
    except signing.BadSignature as error:
        raise Http404 from error
    lock_installation()
    if not awaits_first_admin():
        raise Http404
