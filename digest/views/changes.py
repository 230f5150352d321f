"""The answer to an edit that changes which cards there are."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from digest import edit, export
from digest.models import Digest, Section


def changed(request: HttpRequest, digest: Digest, sections: list[Section]) -> HttpResponse:
    """The page adds and removes cards until these sections have the stories listed, and then fills them."""
    context = {
        "digest": digest,
        "scores": edit.score_sections(sections, edit.class_colours(digest)),
        "summary": export.summary_of(digest),
        "orders": {section.pk: list(section.stories.values_list("id", flat=True)) for section in sections},
    }
    return trigger_client_event(render(request, "editor/changed.html", context), "cards-changed", after="swap")
