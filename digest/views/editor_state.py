"""What the editor's script is told after each edit, its own or another's."""

from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from digest import build, edit, export
from digest.edit.outline import Outline
from digest.edit.recording import named_by
from digest.export.themes import themes_of
from digest.models import Digest, Entry, Job, User

FAILURE_SHOWN_FOR = timedelta(minutes=2)
MOST_EDITS_READ = 50


def pulse_of(digest: Digest, user: User) -> dict[str, Any]:
    """The part that is cheap to ask for every second or two."""
    lately_failed = Q(state=Job.State.FAILED, actor=user, heartbeat__gte=timezone.now() - FAILURE_SHOWN_FOR)
    jobs = digest.jobs.filter(
        Q(state__in=Job.OPEN_STATES) | lately_failed, kind__in=(Job.Kind.TAKE_IN, Job.Kind.REORDER)
    )
    # The jobs first: one that ends between the two queries must not look ended before its edit is seen.
    listed = [
        {"id": job.pk, "name": job.get_kind_display(), "percent": job.percent, "error": job.error * (not job.is_open)}
        for job in jobs
    ]
    return {
        "version": edit.version_of(digest),
        "jobs": listed,
        "late": build.late_documents(digest).count(),
        "corrections": digest.entries.filter(correction__isnull=False).count(),
        "published": digest.state == Digest.State.PUBLISHED,
    }


def state_of(digest: Digest, user: User, pulse: dict[str, Any], since: int | None) -> dict[str, Any]:
    """Scores come only for the sections that were touched since that version."""
    # After the pulse, so that nothing here is older than its version.
    digest.refresh_from_db(fields=["title", "text_mode", "has_appendix"])
    outline = edit.outline_of(digest)
    touched = _touched(digest, since, outline)
    wanted = [pk for pk in outline.in_order if touched is None or pk in touched]
    scores = {score.section_id: score for score in edit.score_sections(outline, wanted)}
    listed = []
    for section in outline.sections:
        stories = outline.in_order[section.pk]
        own: dict[str, Any] = {"id": section.pk, "name": section.name, "stories": [story.id for story in stories]}
        own["themes"] = [(name, len(list(run))) for name, run in groupby(themes_of(stories))]
        if score := scores.get(section.pk):
            own["score"] = render_to_string("editor/score.html", {"score": score, "section": section})
            own["weakest"] = score.likeness.weakest if score.likeness else []
        listed.append(own)
    trays = outline.texts.by_tray
    return pulse | {
        "title": digest.title,
        "textMode": digest.text_mode,
        "appendix": digest.has_appendix,
        "sections": listed,
        "summary": export.summary_of(outline),
        "unsorted": trays.get(Entry.Tray.UNSORTED, 0),
        "excluded": trays.get(Entry.Tray.EXCLUDED, 0),
        "canUndo": bool(edit.next_undo(digest, user)),
        "canRedo": bool(edit.next_redo(digest, user)),
    }


def _touched(digest: Digest, since: int | None, outline: Outline) -> set[int] | None:
    """None means all."""
    if since is None:
        return None
    edits = list(digest.edits.filter(id__gt=since).values_list("before", "after")[: MOST_EDITS_READ + 1])
    touched: set[int] = set()
    for key, fields in (pair for sides in edits for side in sides for pair in side.items()):
        name, pk = named_by(key)
        if (name == "entry" and fields.keys() & {"story_id", "position", "copy_of_id"}) or len(edits) > MOST_EDITS_READ:
            return None
        if name == "section":
            touched.add(pk)
        elif name == "story" and fields.keys() & {"section_id", "position"}:
            story = outline.stories.get(pk)
            touched.update(filter(None, (fields.get("section_id"), story and story.section)))
    return touched
