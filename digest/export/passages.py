"""Which sentences of each text are printed, and which are cut as already said."""

from itertools import groupby
from typing import NamedTuple

from digest.export.composition import CUT_MARK, Passage
from digest.models import Digest, TextMode
from digest.models.digests import SENTENCE
from ordering.extracts import opening_sentences
from ordering.repeats import Reader


class Chosen(NamedTuple):
    start: int
    end: int
    opens_paragraph: bool
    repeated: bool


class Chooser:
    """Give it every text of a digest in reading order. It works from stored offsets and hashes, not from text."""

    def __init__(self, digest: Digest) -> None:
        covers: dict[int, list[int]] = {}
        for sentence, covered_by in digest.covers.values_list("sentence", "covered_by"):
            covers.setdefault(sentence, []).append(covered_by)
        self.in_digest = Reader(covers)
        self.in_story = Reader(covers)
        self.mode = digest.text_mode
        self.extract_length = digest.series.extract_length

    def choose(self, sentences: bytes, leads_story: bool) -> list[Chosen]:
        if self.mode == TextMode.HEADLINES:
            return []
        if self.mode == TextMode.EXTRACTS:
            lengths = (end - start for start, end, *_ in SENTENCE.iter_unpack(sentences))
            sentences = sentences[: SENTENCE.size * opening_sentences(lengths, self.extract_length)]
        if leads_story:
            self.in_story.printed.clear()
        chosen = [
            Chosen(start, end, opens, not (self.in_story if points_back else self.in_digest).meets(key))
            for start, end, opens, points_back, key in SENTENCE.iter_unpack(sentences)
        ]
        if leads_story and chosen and all(sentence.repeated for sentence in chosen):
            # A card with no text at all would leave its headline unexplained.
            chosen[0] = chosen[0]._replace(repeated=False)
        return chosen


def paragraphs_of(text: str, chosen: list[Chosen]) -> list[list[Passage]]:
    paragraphs: list[list[Chosen]] = []
    for sentence in chosen:
        if sentence.opens_paragraph:
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    return [
        [_passage(text, list(run)) for _, run in groupby(paragraph, lambda sentence: sentence.repeated)]
        for paragraph in paragraphs
    ]


def as_printed(paragraphs: list[list[Passage]]) -> str:
    """Cuts that follow each other, even across paragraphs, leave one mark."""
    printed: list[list[str]] = []
    after_cut = False
    for paragraph in paragraphs:
        printed.append([])
        for passage in paragraph:
            if not (passage["repeated"] and after_cut):
                printed[-1].append(CUT_MARK if passage["repeated"] else passage["text"])
            after_cut = passage["repeated"]
    return "\n\n".join(" ".join(parts) for parts in printed if parts)


def _passage(text: str, run: list[Chosen]) -> Passage:
    return {"text": " ".join(text[run[0].start : run[-1].end].split()), "repeated": run[0].repeated}
