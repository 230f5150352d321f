"""What the analyst does to a pattern's card."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from digest import access, edit, export
from digest.access import SignedInRequest
from digest.export.composition import Card
from digest.models import Story
from digest.views.changes import changed
from digest.views.forms import ColumnsForm, valid


@require_safe
def show(request: SignedInRequest, story_id: int) -> HttpResponse:
    story = access.editable_story(request.user, story_id)
    return render(request, "editor/whole_table.html", {"story": _card_of(story)})


def columns(request: SignedInRequest, story_id: int) -> HttpResponse:
    story = access.editable_story(request.user, story_id)
    card = _card_of(story)
    assert story.pattern and card["table"]
    form = ColumnsForm(request.POST if request.method == "POST" else None, story.pattern, card["table"])
    if request.method != "POST":
        return render(request, "editor/columns.html", {"story": card, "form": form})
    edit.name_columns(story, {int(slot): name for slot, name in valid(form).items()}, by=request.user)
    return trigger_client_event(HttpResponse(status=204), "cards-changed")


@require_POST
def take_out(request: SignedInRequest, entry_id: int) -> HttpResponse:
    row = access.editable_entry(request.user, entry_id)
    return changed(request, row.digest, edit.take_out(row, by=request.user))


@require_POST
def unfold(request: SignedInRequest, story_id: int) -> HttpResponse:
    story = access.editable_story(request.user, story_id)
    return changed(request, story.section.digest, edit.unfold_table(story, by=request.user))


def _card_of(story: Story) -> Card:
    sections = export.compose(story.section.digest, window=[story.pk])["sections"]
    if card := next((card for section in sections for card in section["stories"] if card["table"]), None):
        return card
    raise edit.changed_elsewhere()
