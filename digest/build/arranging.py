"""The job for one rubric: group its texts into stories, order them, and find repeated sentences."""

from itertools import groupby

import ordering
from digest import jobs
from digest.build.starting import build_jobs
from digest.models import Cover, Digest, Entry, Job, Rubric, Section, Story
from digest.models.digests import SENTENCE
from ordering.repeats import find_covers, points_back, sentence_key
from ordering.text.sentences import sentences


def arrange_section(job: Job) -> None:
    section = Section.objects.select_related("rubric").get(jobs=job)
    rubric = section.rubric or Rubric()
    waiting = section.sorted_entries.filter(tray=Entry.Tray.UNSORTED).order_by("id")
    entries = list(waiting.select_related("document").defer("document__label"))
    jobs.update(job, percent=10)
    arranged = ordering.arrange(
        [entry.document.text for entry in entries],
        titles=[entry.document.title for entry in entries],
        method=rubric.method,
        similarity=rubric.similarity,
    )
    stories = [[entries[index] for index in run] for _, run in groupby(arranged.order, arranged.stories.__getitem__)]
    jobs.update(job, percent=60)
    covers = find_covers([wording for entry in entries for wording in _split_into_sentences(entry)])
    jobs.update(job, percent=85)

    with jobs.finishing(job):
        # Locked, so that of two rubrics that finish together, the second sees the first.
        digest = Digest.objects.select_for_update().get(pk=section.digest_id)
        _create_stories(section, stories)
        Cover.objects.bulk_create(
            (Cover(digest=digest, sentence=key, covered_by=by) for key, others in covers.items() for by in others),
            ignore_conflicts=True,
        )
        if not build_jobs(digest).exclude(state=Job.State.DONE).exists():
            digest.state = Digest.State.DRAFT
            digest.save(update_fields=["state"])


def _split_into_sentences(entry: Entry) -> list[str]:
    """Note the entry's sentences on it, and return their wordings."""
    spans = sentences(entry.document.text)
    wordings = [entry.document.text[start:end] for start, end, _ in spans]
    entry.sentences = b"".join(
        SENTENCE.pack(*span, points_back(wording), sentence_key(wording))
        for span, wording in zip(spans, wordings, strict=True)
    )
    return wordings


def _create_stories(section: Section, stories: list[list[Entry]]) -> None:
    rows = Story.objects.bulk_create(
        Story(section=section, position=place * Story.POSITION_STEP) for place in range(len(stories))
    )
    for story, (lead, *follow_ups) in zip(rows, stories, strict=True):
        for position, entry in enumerate([lead, *sorted(follow_ups, key=lambda entry: entry.document.time_rank)]):
            entry.story, entry.tray, entry.position = story, "", position
            entry.role = Entry.Role.FOLLOW_UP if position else Entry.Role.LEAD
    # An upsert, because bulk_update builds a CASE with a branch per row and is many times slower.
    Entry.objects.bulk_create(
        (entry for entries in stories for entry in entries),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["story", "tray", "position", "role", "sentences"],
    )
