"""The first job of a build: read the sentences, fold the copies, and give every document an entry and a section."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

import ordering
from digest import jobs, patterns
from digest.build.recent import Recent, recall
from digest.build.sentences import Analysis, analyse
from digest.models import Cover, Digest, Document, Entry, Job, Section, Series
from digest.models.documents import LONGEST_NOTICE
from digest.models.sentences import own_sentences
from ordering.text.words import words

ONE_OCCASION = timedelta(hours=18)


def fold_copies(job: Job) -> None:
    digest = Digest.objects.select_related("series").get(jobs=job)
    documents = Document.objects.filter(corpus=digest.corpus_id).only(
        "title", "text", "published", "given_rubric", "outlet", "url"
    )
    listed = list(documents.order_by("id"))
    by_rubric = _by_rubric(listed, digest.series)
    recent = recall(digest, listed)
    jobs.update(job, percent=10)
    analysis = analyse(listed, recent)
    groups: dict[str, list[list[Document]]] = {}
    for name, members in by_rubric.items():
        jobs.update(job, percent=60 + 20 * len(groups) // len(by_rubric))
        groups[name] = _copy_groups(members, digest.series, analysis)
    jobs.update(job, percent=80)
    patterns.learn(digest.series, documents)

    with jobs.finishing(job):
        series = Series.objects.select_for_update().get(pk=digest.series_id)
        covers = ((key, by) for key, others in analysis.covers.items() for by in others)
        Cover.objects.bulk_create(Cover(digest=digest, sentence=key, covered_by=by) for key, by in covers)
        name_of = {rubric: name for name, rubric in series.rubrics_named(groups).items()}
        for rubric in series.rubrics.all():
            section = digest.sections.create(rubric=rubric, name=rubric.name, position=rubric.position)
            if rubric in name_of:
                _create_entries(section, groups[name_of[rubric]], analysis, recent)
                jobs.enqueue(Job.Kind.ARRANGE, digest=digest, section=section, arguments=job.arguments)


def _by_rubric(documents: list[Document], series: Series) -> dict[str, list[Document]]:
    """Rubrics in the file's order, under their first spelling. Documents without one come last."""
    with translation.override(series.language):
        fallback = _("Other news") if any(document.given_rubric for document in documents) else _("News")
    spellings: dict[str, str] = {}
    by_rubric = defaultdict(list)
    for document in sorted(documents, key=lambda document: not document.given_rubric):
        name = document.given_rubric or fallback
        by_rubric[spellings.setdefault(name.casefold(), name)].append(document)
    return by_rubric


def _copy_groups(documents: list[Document], series: Series, analysis: Analysis) -> list[list[Document]]:
    """Each group opens with the text of its best ranked outlet; else the fullest; among equals, the first published."""

    def rank(document: Document) -> tuple[int, int, float]:
        # Letters are counted, not words: a bad scan breaks words in two.
        own = " ".join(own_sentences(document.text, analysis.records[document.pk])) or document.title
        return series.rank_of(document.credit), -sum(map(len, words(own))), document.time_rank

    numbers = ordering.find_duplicates([doc.text for doc in documents], titles=[doc.title for doc in documents])
    groups = defaultdict(list)
    for number, document in zip(numbers, documents, strict=True):
        groups[number].append(document)
    occasions = (group for same in groups.values() for group in _occasions(same))
    return [sorted(group, key=rank) if group[1:] else group for group in occasions]


def _occasions(same: list[Document]) -> list[list[Document]]:
    """A short notice that comes again on another day, such as "Bank leaves rates unchanged", is news again."""
    if max(len(document.text) for document in same) > LONGEST_NOTICE:
        return [same]
    first, *others = sorted(same, key=lambda document: document.time_rank)
    occasions = [[first]]
    for document in others:
        began = occasions[-1][0].published
        if began and document.published and document.published - began > ONE_OCCASION:
            occasions.append([])
        occasions[-1].append(document)
    return occasions


def _create_entries(section: Section, groups: list[list[Document]], analysis: Analysis, recent: Recent) -> None:
    def entry(document: Document, **place: Any) -> Entry:
        known = {"sentences": analysis.records[document.pk], "sent_at": recent.sent_at.get(document.pk)}
        return Entry(digest_id=section.digest_id, sorted_into_id=section.pk, document_id=document.pk, **known, **place)

    leads = Entry.objects.bulk_create(entry(group[0], tray=Entry.Tray.UNSORTED) for group in groups)
    Entry.objects.bulk_create(
        entry(copy, role=Entry.Role.COPY, copy_of=lead, position=position)
        for lead, group in zip(leads, groups, strict=True)
        for position, copy in enumerate(group[1:])
    )
