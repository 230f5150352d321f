"""Ordering a draft's rubric again. Its stories stay whole, and pinned or hand-moved ones keep their places."""

from collections import Counter

import ordering
from digest import jobs
from digest.build.arranging import inputs_of
from digest.edit.recording import changing
from digest.models import Entry, Job, Section, User


def queue_reorder(section: Section, method: str, similarity: str, by: User) -> Job:
    arguments = {"method": method, "similarity": similarity}
    return jobs.enqueue(Job.Kind.REORDER, digest=section.digest, section=section, actor=by, arguments=arguments)


def reorder_section(job: Job) -> None:
    section = Section.objects.select_related("digest").get(jobs=job)
    section.method, section.similarity = job.arguments["method"], job.arguments["similarity"]
    entries = Entry.objects.filter(story__section=section).order_by("story__position", "story", "position")
    leads, sizes = dict[int | None, Entry](), Counter(entries.values_list("story", flat=True))
    for entry in entries.exclude(role=Entry.Role.FOLLOW_UP).select_related("document").defer("document__label"):
        leads.setdefault(entry.story_id, entry)
    ids, weights = list(leads), [sizes[story or 0] or 1 for story in leads]
    arranged = ordering.arrange(**inputs_of(list(leads.values()), section, job), method=section.method, weights=weights)
    rank = {ids[at]: place for place, at in enumerate(arranged.order)}
    counts = Counter(arranged.themes)
    themes = {
        pk: arranged.theme_names[theme] * (counts[theme] > 1) for pk, theme in zip(ids, arranged.themes, strict=True)
    }

    with jobs.finishing(job), changing(section.digest, "order again", job.actor) as change:
        # Read again, so that what was pinned or moved while this job ran stays too.
        free = [story for story in section.stories.filter(pinned=False, moved_by_hand=False) if story.pk in rank]
        positions = [story.position for story in free]
        for story, position in zip(sorted(free, key=lambda story: rank[story.pk]), positions, strict=True):
            change.update(story, position=position, theme=themes[story.pk])
        change.update(Section.objects.get(pk=section.pk), **job.arguments)
