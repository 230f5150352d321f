"""A series' rubrics, their rules and examples."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from digest import access, rubrics, search
from digest.access import SignedInRequest
from digest.errors import Refusal
from digest.forms.series import BlockForm, RubricForm
from digest.models import Rubric, Series
from digest.models.series import NAME_LENGTH
from digest.plaintext import clean_line, clean_text
from digest.views.responses import ids_in, posted

PREVIEWED = 8


def listing(request: SignedInRequest, series_id: int) -> HttpResponse:
    series = access.series(request.user, series_id)
    form = BlockForm(**posted(request), initial={"block_rule": series.block_rule})
    if form.is_valid():
        Series.objects.filter(pk=series.pk).update(**form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("rubrics", series.pk)
    listed = series.rubrics.annotate(example_count=Count("examples")).order_by("position", "id")
    return render(request, "series/rubrics.html", {"series": series, "rubrics": listed, "form": form})


def change(request: SignedInRequest, series_id: int = 0, rubric_id: int = 0) -> HttpResponse:
    rubric = (
        access.rubric(request.user, rubric_id) if rubric_id else Rubric(series=access.series(request.user, series_id))
    )
    form = RubricForm(**posted(request), instance=rubric)
    if form.is_valid():
        rubrics.save_rubric(rubric)
        if rubric_id:
            rubric.examples.remove(*ids_in(request, "remove"))
        return redirect("rubrics", rubric.series_id)
    examples = rubric.examples.order_by("-id") if rubric_id else []
    return render(request, "series/rubric.html", {"series": rubric.series, "form": form, "examples": examples})


@require_POST
def move(request: SignedInRequest, rubric_id: int) -> HttpResponse:
    rubric = access.rubric(request.user, rubric_id)
    rubrics.move_rubric(rubric, up="up" in request.POST)
    return redirect("rubrics", rubric.series_id)


@require_POST
def preview(request: SignedInRequest, series_id: int) -> HttpResponse:
    series, lines = access.series(request.user, series_id), clean_text(request.POST.get("block_rule", "")[:20_000])
    rules = list(filter(str.strip, [*lines.splitlines(), clean_text(request.POST.get("rule", ""))]))
    try:
        found = search.any_of(series, rules) if rules else None
    except Refusal as refusal:
        return render(request, "series/preview.html", {"fault": str(refusal)})
    documents = search.documents_at(found.ids[:PREVIEWED]) if found else []
    return render(request, "series/preview.html", {"found": found, "documents": documents})


def suggest(request: SignedInRequest, series_id: int) -> HttpResponse:
    series = access.series(request.user, series_id)
    if request.method != "POST":
        return render(request, "series/suggested.html", {"series": series, "suggested": rubrics.suggested_for(series)})
    examples: dict[str, list[int]] = {}
    for number in ids_in(request, "wanted"):
        if name := clean_line(request.POST.get(f"name-{number}", ""))[:NAME_LENGTH]:
            examples.setdefault(name, []).extend(ids_in(request, f"examples-{number}"))
    rubrics.accept(series, examples)
    return redirect("rubrics", series.pk)
