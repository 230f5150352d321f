"""Making drafts through the real pipeline, and looking into them."""

from datetime import UTC
from io import BytesIO

from digest import build, collect, export, tasks
from digest.models import Job, Story
from tests.samples import jsonl


def read(data, zone=UTC, date_order=""):
    return collect.read_file(BytesIO(data), zone, date_order)


def corpus_of(rows):
    return collect.store(read(jsonl(rows)), "Morning")


def draft_of(rows, text_mode="full"):
    digest = build.start_digest(corpus_of(rows), "Morning", text_mode)
    tasks.run_inline(build.build_jobs(digest))
    digest.refresh_from_db()
    return digest


def run_queued():
    for job in Job.objects.filter(state="queued").order_by("id"):
        tasks.run_job(job.pk)


def story_with(digest, title):
    return Story.objects.get(section__digest=digest, entries__document__title=title)


def order_of(digest):
    return {section.name: list(section.stories.values_list("id", flat=True)) for section in digest.sections.all()}


def entries_in(composition):
    return [entry for section in composition["sections"] for story in section["stories"] for entry in story["entries"]]


def titles_in(composition):
    return sorted(source["title"] for entry in entries_in(composition) for source in (entry, *entry["copies"]))


def printed_texts(digest):
    return {entry["title"]: entry["text"] for entry in entries_in(export.compose(digest))}
