"""What the analyst does to one text of a draft."""

from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from digest import access, edit
from digest.access import SignedInRequest
from digest.models import Entry
from digest.views.changes import changed
from digest.views.forms import RestoreForm, valid


@require_safe
def copy(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry = access.editable_entry(request.user, entry_id)
    if entry.copy_of is None:
        raise Http404
    title, text = edit.copy_differences(entry, entry.copy_of)
    same = all(part.same for part in (*title, *text))
    return render(request, "editor/copy.html", {"entry": entry, "title": title, "text": text, "same": same})


@require_POST
def make_lead(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry = access.editable_entry(request.user, entry_id)
    return changed(request, entry.digest, edit.make_lead(entry, by=request.user))


@require_POST
def unfold(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry = access.editable_entry(request.user, entry_id)
    return changed(request, entry.digest, edit.unfold(entry, by=request.user))


@require_POST
def exclude(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry = access.editable_entry(request.user, entry_id)
    return changed(request, entry.digest, edit.exclude(entry, by=request.user))


@require_safe
def excluded(request: SignedInRequest, digest_id: int) -> HttpResponse:
    entries = access.draft(request.user, digest_id).entries.filter(tray=Entry.Tray.EXCLUDED)
    listed = entries.select_related("document").annotate(copy_count=Count("copies")).order_by("id")
    return render(request, "editor/excluded.html", {"entries": listed})


@require_POST
def bring_back(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry = access.editable_entry(request.user, entry_id)
    return changed(request, entry.digest, edit.bring_back(entry, by=request.user))


@require_POST
def restore(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry = access.editable_entry(request.user, entry_id)
    edit.set_restored(entry, **valid(RestoreForm(request.POST)), by=request.user)
    return trigger_client_event(HttpResponse(status=204), "cards-changed")
