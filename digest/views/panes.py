"""What the editor shows in its reader and its dialog."""

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from digest import access, build, edit
from digest.access import SignedInRequest
from digest.export.reader import card_of, compared, texts_of
from digest.forms.editing import ReorderForm
from digest.forms.fields import valid
from digest.models import Entry

TRAY_PAGE = 100


@require_safe
def story(request: SignedInRequest, story_id: int) -> HttpResponse:
    row = access.story(request.user, story_id)
    digest = row.section.digest
    version = edit.version_of(digest)  # before what it is the version of
    row.refresh_from_db()
    card = card_of(row)
    context = {"version": version, "digest": digest, "row": row, "story": card, "texts": texts_of(card)}
    return render(request, "editor/reader.html", context)


@require_safe
def front(request: SignedInRequest, digest_id: int) -> HttpResponse:
    version = edit.version_of(access.draft(request.user, digest_id))
    return render(request, "editor/front.html", {"version": version, "digest": access.draft(request.user, digest_id)})


@require_safe
def tray(request: SignedInRequest, digest_id: int, name: str) -> HttpResponse:
    digest = access.draft(request.user, digest_id)
    if name == Entry.Tray.LATE:
        late = Paginator(build.late_documents(digest).order_by("-id"), TRAY_PAGE).get_page(request.GET.get("page"))
        return render(request, "editor/late.html", {"page": late})
    entries = digest.entries.filter(tray=name).select_related("document").annotate(copy_count=Count("copies"))
    page = Paginator(entries.order_by("-excluded_at", "cause", "detail", "id"), TRAY_PAGE).get_page(
        request.GET.get("page")
    )
    sections = {section.name: section.pk for section in digest.sections.all()}
    return render(request, "editor/tray.html", {"name": name, "page": page, "sections": sections})


@require_safe
def copy(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry = access.entry(request.user, entry_id)
    if entry.copy_of is None:
        raise Http404
    return render(request, "editor/copy.html", {"entry": entry, **compared(entry.document, entry.copy_of.document)})


@require_safe
def correction(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry = access.entry(request.user, entry_id)
    if entry.correction is None:
        raise Http404
    return render(request, "editor/correction.html", {"entry": entry, **compared(entry.correction, entry.document)})


@require_safe
def table(request: SignedInRequest, story_id: int, template: str) -> HttpResponse:
    row = access.story(request.user, story_id)
    if row.pattern is None:
        raise edit.changed_elsewhere()
    return render(request, template, {"story": card_of(row), "pattern": row.pattern})


def section(request: SignedInRequest, section_id: int) -> HttpResponse:
    row = access.section(request.user, section_id)
    if request.method == "POST":
        build.queue_reorder(row, **valid(ReorderForm(request.POST)), by=request.user)
        return HttpResponse(status=204)
    return render(request, "editor/rubric.html", {"section": row, "form": ReorderForm(initial=vars(row))})
