from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from digest import access, edit, export
from digest.access import SignedInRequest
from digest.models import Digest, Job, Story, TextMode
from digest.views.forms import MoveForm, RubricForm, TextModeForm, WindowForm, valid

FIRST_WINDOW = 20
LATEST_EXPORTS = 2


def render_page(request: SignedInRequest, digest: Digest) -> HttpResponse:
    """Every story gets its place and headline. Past the first few, a card is filled when it comes into view."""
    stories = Story.objects.filter(section__digest=digest).order_by("section__position", "position")
    composition = export.compose(digest, window=list(stories.values_list("id", flat=True)[:FIRST_WINDOW]))
    colours = edit.class_colours(digest)
    scores = {score.section_id: score for score in edit.score_sections(digest.sections.all(), colours)}
    orderings = {section.pk: section.unusual_ordering for section in digest.sections.all()}
    context = {
        "digest": digest,
        "wording": composition["wording"],
        "sections": [
            (section, scores.get(section["id"]), orderings.get(section["id"])) for section in composition["sections"]
        ],
        "colours": colours,
        "exports": digest.jobs.filter(kind=Job.Kind.EXPORT).order_by("-id")[:LATEST_EXPORTS],
        "text_modes": TextMode.choices,
    }
    return render(request, "editor/page.html", context)


@require_safe
def cards(request: SignedInRequest, digest_id: int) -> HttpResponse:
    digest = access.draft(request.user, digest_id)
    composition = export.compose(digest, window=valid(WindowForm(request.GET))["stories"])
    context = {
        "stories": [story for section in composition["sections"] for story in section["stories"] if story["entries"]],
        "wording": composition["wording"],
        "colours": edit.class_colours(digest),
    }
    return render(request, "editor/cards.html", context)


@require_POST
def move(request: SignedInRequest, story_id: int) -> HttpResponse:
    story = access.editable_story(request.user, story_id)
    changed = edit.move_story(story, **valid(MoveForm(request.POST)), by=request.user)
    scores = edit.score_sections(changed, edit.class_colours(story.section.digest))
    return render(request, "editor/moved.html", {"scores": scores})


@require_POST
def text_mode(request: SignedInRequest, digest_id: int) -> HttpResponse:
    digest = access.draft(request.user, digest_id)
    edit.set_text_mode(digest, valid(TextModeForm(request.POST))["mode"], by=request.user)
    return trigger_client_event(HttpResponse(status=204), "cards-changed")


@require_POST
def add_rubric(request: SignedInRequest, digest_id: int) -> HttpResponse:
    digest = access.draft(request.user, digest_id)
    section = edit.add_section(digest, valid(RubricForm(request.POST))["name"], by=request.user)
    (score,) = edit.score_sections([section], {})
    return render(
        request, "editor/rubric_added.html", {"section": {"id": section.pk, "name": section.name}, "score": score}
    )
