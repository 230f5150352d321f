"""Folding copies: among new documents, and under those that a draft has or lately excluded."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.utils.dateformat import format as format_date

import ordering
from digest.build.sentences import Analysis
from digest.models import Document, Entry, Series
from digest.models.documents import LONGEST_NOTICE
from digest.models.sentences import own_sentences
from ordering.text.words import words

ONE_OCCASION = timedelta(hours=18)


@dataclass(eq=False)
class Arrival:
    """A new text with its copies, and where it goes."""

    documents: list[Document]
    original: Entry | None = None  # in the draft already; then all these are its copies
    rubric: str = ""
    is_excluded: bool = False
    cause: str = ""
    detail: str = ""


def fold(
    new: list[Document], present: list[Entry], excluded: list[Entry], series: Series, analysis: Analysis
) -> Iterator[Arrival]:
    """Each opens with the text of its best ranked outlet; else the fullest; among equals, the first published."""

    def rank(document: Document) -> tuple[int, int, float]:
        # Letters are counted, not words: a bad scan breaks words in two.
        own = " ".join(own_sentences(document.text, analysis.records[document.pk])) or document.title
        return series.rank_of(document.credit), -sum(map(len, words(own))), document.time_rank

    is_new, in_draft = set(new), {entry.document: entry for entry in present}
    excluded_at = {entry.document: entry.excluded_at for entry in excluded}
    # A correction must not be taken for a copy of what it corrects.
    corrected = {document.supersedes_id for document in new}
    pool = [
        document
        for document in dict.fromkeys([*new, *in_draft, *excluded_at])
        if document.pk not in corrected or document in is_new
    ]
    numbers = ordering.find_duplicates([doc.text for doc in pool], titles=[doc.title for doc in pool])
    groups = defaultdict(list)
    for number, document in zip(numbers, pool, strict=True):
        groups[number].append(document)
    for same in groups.values():
        unwanted = max(filter(None, map(excluded_at.get, same)), default=None)
        for occasion in _occasions([document for document in same if document in is_new or document in in_draft]):
            if documents := [document for document in occasion if document in is_new]:
                original = next((in_draft[document] for document in occasion if document in in_draft), None)
                arrival = Arrival(sorted(documents, key=rank) if documents[1:] else documents, original)
                if unwanted and not original:
                    arrival.is_excluded, arrival.cause = True, Entry.Cause.EXCLUDED_BEFORE
                    arrival.detail = format_date(unwanted.astimezone(series.zone), "j E")
                yield arrival


def _occasions(same: list[Document]) -> list[list[Document]]:
    """A short notice that comes again on another day, such as "Bank leaves rates unchanged", is news again."""
    if len(same) < 2 or max(len(document.text) for document in same) > LONGEST_NOTICE:
        return [same]
    first, *others = sorted(same, key=lambda document: document.time_rank)
    occasions = [[first]]
    for document in others:
        began = occasions[-1][0].published
        if began and document.published and document.published - began > ONE_OCCASION:
            occasions.append([])
        occasions[-1].append(document)
    return occasions
