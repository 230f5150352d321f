"""What is known about a digest's sentences in any order: which are boilerplate, were sent before, or cover others."""

from typing import NamedTuple

from digest.build.recent import Recent
from digest.models import Document
from digest.models.sentences import IN_NO_EXTRACT, Mark, StoredSentence, packed, with_lengths
from ordering.repeats import NEVER_HIDDEN, find_covers, names_someone, points_back, sentence_key
from ordering.text.sentences import sentences


class Analysis(NamedTuple):
    records: dict[int, bytes]  # by document
    covers: dict[int, set[int]]


def analyse(documents: list[Document], recent: Recent) -> Analysis:
    from ordering.boilerplate import find_footers

    texts = {*(document.text for document in documents), *recent.printed, *recent.retold_texts}
    split = {text: sentences(text) for text in texts}
    wordings = {text: [text[start:end] for start, end, _ in spans] for text, spans in split.items()}
    keys = {
        wording: sentence_key(wording)
        for wording in sorted({each for of_text in wordings.values() for each in of_text})
    }
    covers = find_covers(keys)
    sent = {keys[wording] for text in recent.printed for wording in wordings[text]} - {NEVER_HIDDEN}
    sent |= {key for key, others in covers.items() if not sent.isdisjoint(others)}
    old = {wording for text in recent.retold_texts for wording in wordings[text]}
    is_footer = iter(find_footers([wordings[document.text] for document in documents]).tolist())

    records = {}
    for document in documents:
        is_retold, headline, stored = document.pk in recent.sent_at, document.title.strip(" ."), []
        for span, wording in zip(split[document.text], wordings[document.text], strict=True):
            footer, leans = next(is_footer), points_back(wording)
            # "Police closed the road" was another event, unless its story is the same.
            was_sent = keys[wording] in sent and (is_retold or (names_someone(wording) and not leans))
            marks = span.opens_paragraph | leans * Mark.POINTS_BACK | footer * Mark.BOILERPLATE | was_sent * Mark.SENT
            no_news = footer or was_sent or (is_retold and wording in old) or wording.strip(" .") == headline
            length = IN_NO_EXTRACT if no_news else 0
            stored.append(StoredSentence(span.start, span.end, marks, length, length, keys[wording]))
        records[document.pk] = _with_opening_extract(stored)
    # An outline holds all the covers, and those of earlier issues' sentences have done their work.
    own = {keys[wording] for document in documents for wording in wordings[document.text]}
    return Analysis(records, {key: others & own for key, others in covers.items() if key in own})


def _with_opening_extract(stored: list[StoredSentence]) -> bytes:
    """Until its rubric is arranged, and for ever if it is a copy, a text's extract is its opening."""
    from ordering.extracts import opening_lengths

    lengths = opening_lengths(each.end - each.start for each in stored if each.lead_length != IN_NO_EXTRACT)
    return with_lengths(packed(stored), lengths, lengths)
