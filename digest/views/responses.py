"""Answers that suit both a browser and htmx."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from digest.errors import Refusal


def go_to(request: HttpRequest, view: str, object_id: int) -> HttpResponse:
    """Load another page, and not just a part of this one."""
    return (HttpResponseClientRedirect if HtmxDetails(request) else redirect)(resolve_url(view, object_id))


class RefusalMiddleware(MiddlewareMixin):
    """A refusal becomes plain text, which the page shows in its alert."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return HttpResponse(str(exception), status=409, content_type="text/plain; charset=utf-8")
        return None
