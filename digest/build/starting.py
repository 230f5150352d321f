"""Starting a build, and following it."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from digest import jobs
from digest.errors import Refusal
from digest.models import Corpus, Digest, Job, TextMode

# A build holds all its texts in memory.
MOST_DOCUMENTS = 100_000


def start_digest(
    corpus: Corpus, title: str, text_mode: str = TextMode.EXTRACTS, method: str = "", similarity: str = ""
) -> Digest:
    """A method or a similarity given here holds for this digest, in place of each rubric's own."""
    if corpus.documents.count() > MOST_DOCUMENTS:
        raise Refusal(_("A digest takes at most %(limit)d documents. Split the corpus.") % {"limit": MOST_DOCUMENTS})
    with transaction.atomic():
        digest = Digest.objects.create(series=corpus.series, corpus=corpus, title=title, text_mode=text_mode)
        jobs.enqueue(Job.Kind.FOLD, digest=digest, arguments={"method": method, "similarity": similarity})
    return digest


def build_jobs(digest: Digest) -> QuerySet[Job]:
    return digest.jobs.filter(kind__in=Job.BUILD_KINDS).order_by("id")


def retry_build(digest: Digest) -> None:
    jobs.retry(build_jobs(digest))
