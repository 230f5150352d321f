"""Export formats, and the job that writes one."""

import json
from collections.abc import Callable
from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.text import slugify

from digest import jobs
from digest.export.compose import compose
from digest.export.composition import Composition
from digest.export.pdf import render_pdf
from digest.export.word import render_docx
from digest.models import Digest, Job

KEPT_FOR = timedelta(days=1)

FORMATS: dict[str, Callable[[Composition], bytes]] = {
    "pdf": render_pdf,
    "docx": render_docx,
    "html": lambda composition: render_to_string("export/digest.html", composition).encode(),
    "json": lambda composition: json.dumps(composition, ensure_ascii=False).encode(),
}


def render(digest: Digest, file_format: str) -> bytes:
    """The digest in its series' language, without the rubrics that are empty."""
    with translation.override(digest.series.language):
        composition = compose(digest)
        composition["sections"] = [section for section in composition["sections"] if section["stories"]]
        return FORMATS[file_format](composition)


def queue_export(digest: Digest, file_format: str) -> Job:
    name = f"{slugify(digest.title, allow_unicode=True)[:80] or 'digest'}.{file_format}"
    return jobs.enqueue(Job.Kind.EXPORT, digest=digest, arguments={"format": file_format, "file_name": name})


def write_export(job: Job) -> None:
    content = render(Digest.objects.select_related("series").get(jobs=job), job.arguments["format"])
    stored = jobs.store_file(ContentFile(content))
    try:
        with jobs.finishing(job):
            Job.objects.filter(pk=job.pk).update(file=stored)
    except jobs.Superseded:
        default_storage.delete(stored)


def discard_old_exports() -> None:
    """A draft's export is only a download; the draft can always make another."""
    old = Job.objects.filter(kind=Job.Kind.EXPORT, created__lt=timezone.now() - KEPT_FOR)
    old.exclude(state__in=Job.OPEN_STATES).delete()
