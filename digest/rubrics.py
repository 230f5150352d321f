"""Setting up a series' rubrics: their order, their examples, and suggestions for a series that has none."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

import ordering
from digest import edit
from digest.models import Document, Rubric, Series

SAMPLE, EXAMPLES, SHOWN = 2000, 15, 4


class Suggested(NamedTuple):
    name: str
    size: int
    headlines: list[str]
    examples: list[int]


@transaction.atomic
def save_rubric(rubric: Rubric) -> None:
    if rubric.pk is None:
        rubric.position = rubric.series.rubrics.aggregate(last=Max("position", default=0))["last"] + 1
    rubric.save()
    edit.follow_rubrics(rubric.series)


@transaction.atomic
def move_rubric(rubric: Rubric, up: bool) -> None:
    order = list(rubric.series.rubrics.all())
    at = order.index(rubric)
    order.insert(max(0, at - 1) if up else at + 1, order.pop(at))
    for position, own in enumerate(order, 1):
        own.position = position
    Rubric.objects.bulk_update(order, ["position"])
    edit.follow_rubrics(rubric.series, reordered=True)


@transaction.atomic
def add_examples(rubric: Rubric, documents: Collection[int]) -> None:
    """A document is an example of one rubric at most."""
    own = rubric.series.documents.filter(pk__in=documents).exclude(corpus__hidden=True).values_list("id", flat=True)
    Rubric.examples.through.objects.filter(document__in=own).delete()
    rubric.examples.add(*own)


def suggested_for(series: Series) -> list[Suggested]:
    """From the latest documents, spread evenly over at most ten times as many."""
    latest = list(
        series.documents.exclude(corpus__hidden=True).order_by("-id").values_list("id", flat=True)[: 10 * SAMPLE]
    )
    documents = list(Document.objects.filter(pk__in=latest[:: -(-len(latest) // SAMPLE) or 1]).only("title", "text"))
    return [
        Suggested(
            name,
            len(members),
            list(dict.fromkeys(documents[at].headline for at in members[:EXAMPLES]))[:SHOWN],
            # Spread over the more typical half, or they would all tell one story.
            [documents[at].pk for at in members[:: max(1, len(members) // (2 * EXAMPLES))][:EXAMPLES]],
        )
        for name, members in ordering.suggest_rubrics([own.text for own in documents], [own.title for own in documents])
    ]


@transaction.atomic
def accept(series: Series, examples: Mapping[str, Collection[int]]) -> None:
    for name, rubric in series.rubrics_named(examples).items():
        add_examples(rubric, examples[name])
    edit.follow_rubrics(series)
