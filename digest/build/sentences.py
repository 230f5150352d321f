"""What is known about a digest's sentences in any order: which are boilerplate, were sent before, or cover others."""

from typing import NamedTuple

from digest.models import Document
from digest.models.sentences import Mark, StoredSentence, packed
from ordering.repeats import NEVER_HIDDEN, find_covers, points_back, sentence_key
from ordering.text.sentences import sentences


class Analysis(NamedTuple):
    records: dict[int, bytes]  # by document
    covers: dict[int, set[int]]


def analyse(documents: list[Document], printed_before: list[str], retold: set[int]) -> Analysis:
    """`printed_before` is the text of recent issues, and `retold` the documents whose event they had."""
    from ordering.boilerplate import find_footers
    from ordering.extracts import NEVER, opening_lengths

    split = {text: sentences(text) for text in {*(document.text for document in documents), *printed_before}}
    wordings = {text: [text[start:end] for start, end, _ in spans] for text, spans in split.items()}
    keys = {wording: sentence_key(wording) for wording in {wording for own in wordings.values() for wording in own}}
    covers = find_covers(dict(sorted(keys.items())))
    sent = {keys[wording] for text in printed_before for wording in wordings[text]} - {NEVER_HIDDEN}
    sent |= {key for key, others in covers.items() if not sent.isdisjoint(others)}
    is_footer = iter(find_footers([wordings[document.text] for document in documents]).tolist())

    records = {}
    for document in documents:
        spans = split[document.text]
        footers = [next(is_footer) for _ in spans]
        lengths = iter(
            opening_lengths(span.end - span.start for span, out in zip(spans, footers, strict=True) if not out)
        )
        stored = []
        for span, wording, footer in zip(spans, wordings[document.text], footers, strict=True):
            leans = points_back(wording)
            was_sent = keys[wording] in sent and (document.pk in retold or not leans)
            marks = span.opens_paragraph | leans * Mark.POINTS_BACK | footer * Mark.BOILERPLATE | was_sent * Mark.SENT
            length = NEVER if footer else next(lengths)
            stored.append(StoredSentence(span.start, span.end, marks, length, length, keys[wording]))
        records[document.pk] = packed(stored)
    return Analysis(records, covers)
