"""Documents' embeddings: made in a job, with progress, and stored."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from digest import jobs
from digest.errors import Refusal
from digest.models import Document, Embedding, Job
from digest.models.orderings import missing_extra
from ordering.choices import EMBEDDING_MODEL, Unavailable


def embeddings_of(documents: QuerySet[Document], job: Job, percents: range) -> dict[int, Any]:
    """A vector by document id. Each batch is stored as it is made, so a stopped job goes on where it was."""
    import numpy as np

    from ordering.similarity.embeddings import embed_in_batches

    stored = Embedding.objects.filter(document__in=documents, model=EMBEDDING_MODEL)
    missing = list(documents.exclude(pk__in=stored.values("document")).only("title", "text"))
    if missing and missing_extra():
        raise Refusal(missing_extra())
    if missing:
        jobs.update(job, activity=_("Loading the semantic model"))
    done = 0
    try:
        for batch in embed_in_batches([doc.text for doc in missing], [doc.title for doc in missing]):
            done += len(batch)
            with transaction.atomic():
                activity = _("Embedding: %(done)d of %(total)d") % {"done": done, "total": len(missing)}
                jobs.update(job, activity=activity, percent=percents.start + len(percents) * done // len(missing))
                rows = (
                    Embedding(document=missing[index], model=EMBEDDING_MODEL, vector=vector.astype("<f4").tobytes())
                    for index, vector in batch.items()
                )
                Embedding.objects.bulk_create(rows, ignore_conflicts=True)
    except Unavailable as error:
        message = _("The semantic model could not be loaded. Its first use needs the internet. %(cause)s")
        raise Refusal(message % {"cause": error}) from error
    jobs.update(job, activity="")
    return {pk: np.frombuffer(vector, "<f4") for pk, vector in stored.values_list("document", "vector")}
