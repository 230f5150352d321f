"""Paragraphs and sentences, as offsets into the text."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import razdel
import sentencex

from ordering.text.language import language_of

LINE_BREAK = re.compile(r"\n\s*")
WIDEST_WRAPPED_LINE = 100


class Sentence(NamedTuple):
    start: int
    end: int
    opens_paragraph: bool


def sentences(text: str) -> list[Sentence]:
    """Every character that is not white space falls in exactly one sentence."""
    starts_in = _russian_starts if language_of(text) == "ru" else _other_starts
    found: list[Sentence] = []
    for opening, closing in _paragraphs(text):
        paragraph = text[opening:closing].replace("\r", " ").replace("\n", " ")
        cuts = sorted({0, *starts_in(paragraph), len(paragraph)})
        first = len(found)
        for start, end in pairwise(cuts):
            piece = paragraph[start:end]
            if length := len(piece.strip()):
                begins = opening + end - len(piece.lstrip())
                found.append(Sentence(begins, begins + length, len(found) == first))
    return found


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """A blank line or an indent always opens a paragraph; a bare line break does unless the text is hard-wrapped."""
    wrapped = max(map(len, text.split("\n"))) <= WIDEST_WRAPPED_LINE
    start = 0
    for gap in LINE_BREAK.finditer(text):
        if gap[0] != "\n" or not (wrapped or text[gap.end() : gap.end() + 1].islower()):
            yield start, gap.start()
            start = gap.end()
    yield start, len(text)


def _russian_starts(paragraph: str) -> list[int]:
    return [sentence.start for sentence in razdel.sentenize(paragraph)]


def _other_starts(paragraph: str) -> list[int]:
    return [sentence["start_index"] for sentence in sentencex.get_sentence_boundaries("en", paragraph)]
