"""Matching a batch of documents to their series' patterns, and finding new patterns among the rest."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Coalesce, Length, NullIf

import ordering
from digest.models import Document, Match, Pattern, Series
from digest.models.documents import LONGEST_NOTICE

FEWEST_MESSAGES = 5  # of a pattern that is worth keeping
LOOKED_BACK = 1000  # earlier documents; a wording that comes twice a day shows only over several batches
BATCH = 5000


def short_messages(documents: QuerySet[Document]) -> list[tuple[int, str]]:
    """The id and message of each document that is short enough to be a notice."""
    body = Coalesce(NullIf("text", Value("")), "title", output_field=TextField())
    short = documents.annotate(body=body, length=Length(body)).filter(length__lte=LONGEST_NOTICE)
    return list(short.order_by("id").values_list("id", "body"))


def miner_of(patterns: Iterable[Pattern]) -> "ordering.PatternMiner":
    return ordering.PatternMiner.knowing(pattern.definition for pattern in patterns)


def learn(series: Series, documents: QuerySet[Document]) -> None:
    """Safe to run twice, or twice at once."""
    if not (messages := short_messages(documents.filter(match=None))):
        return
    earlier = series.documents.filter(id__lt=messages[0][0]).exclude(corpus__hidden=True).order_by("-id")
    recent = list(earlier.values_list("id", flat=True)[:LOOKED_BACK])
    messages += short_messages(Document.objects.filter(id__in=recent, match=None))
    known = list(series.patterns.order_by("id"))
    miner = miner_of(known).learn(message for _, message in messages)

    stored = dict(enumerate(known))
    with transaction.atomic():
        Series.objects.select_for_update().get(pk=series.pk)
        for label, count in Counter(miner.labels_).items():
            if label not in stored and count >= FEWEST_MESSAGES:
                found = miner.patterns_[label]
                same = (row for row in series.patterns.filter(wording=str(found)) if row.definition == found.to_dict())
                stored[label] = next(same, None) or series.patterns.create(
                    wording=str(found), definition=found.to_dict()
                )
    matches = (
        Match(document_id=document, pattern_id=stored[label].pk)
        for (document, _), label in zip(messages, miner.labels_, strict=True)
        if label in stored
    )
    while some := list(islice(matches, BATCH)):
        Match.objects.bulk_create(some, ignore_conflicts=True)
