"""Deleting, which always asks first."""

from django.contrib import messages
from django.db import models
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from digest import access, removing
from digest.access import SignedInRequest
from digest.models import Digest


def series(request: SignedInRequest, series_id: int) -> HttpResponse:
    access.require_admin(request.user)
    warning = _("All its documents, drafts and published issues go with it.")
    return _confirmed(request, access.series(request.user, series_id), warning, reverse("home"))


def corpus(request: SignedInRequest, corpus_id: int) -> HttpResponse:
    access.require_admin(request.user)
    return _confirmed(
        request, access.corpus(request.user, corpus_id), _("Its documents go with it."), reverse("corpora")
    )


def digest(request: SignedInRequest, digest_id: int) -> HttpResponse:
    row = access.editable_digest(request.user, digest_id)
    warning = _(
        "Your edits are lost. Its documents stay, and those that were collected for it wait for the next draft."
    )
    if row.state == Digest.State.PUBLISHED:
        access.require_admin(request.user)
        warning = _("This issue is published. Its files go with it.")
    return _confirmed(request, row, warning, reverse("series", args=[row.series_id]))


def rubric(request: SignedInRequest, rubric_id: int) -> HttpResponse:
    row = access.rubric(request.user, rubric_id)
    return _confirmed(request, row, _("Digests that have it keep it."), reverse("rubrics", args=[row.series_id]))


def feed(request: SignedInRequest, feed_id: int) -> HttpResponse:
    row = access.feed(request.user, feed_id)
    return _confirmed(request, row, _("The documents that it brought stay."), reverse("feeds", args=[row.series_id]))


def _confirmed(request: SignedInRequest, row: models.Model, warning: str, back: str) -> HttpResponse:
    if request.method != "POST":
        return render(request, "delete.html", {"row": row, "warning": warning, "back": back})
    removing.delete(row)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": row})
    return redirect(back)
