"""The plain data that `compose()` returns. The JSON export is this, field for field."""

from typing import NotRequired, TypedDict

from digest.columns import Column, Piece

VERSION = 1
CUT_MARK = "[…]"
REPEAT, SENT, BOILERPLATE = "repeat", "sent", "boilerplate"


class Source(TypedDict):
    id: int  # of its entry
    document: int
    title: str
    outlet: str
    url: str  # http or https, else empty
    published: str | None  # ISO 8601
    date: str  # as printed
    remark: str  # a warning: that its story was sent before or, of a copy, that it differs


class Place(TypedDict):
    story: int
    title: str


class Passage(TypedDict):
    text: str
    start: int  # in the document's text
    end: int
    repeated: bool  # it is cut: the editor greys it, and exports leave it out
    cut_as: str  # REPEAT, SENT, BOILERPLATE or nothing; a restored passage keeps this
    said_in: Place | None  # for a repeat


class Flags(TypedDict):
    """What only the editor shows."""

    reason: str  # why it is in its rubric
    is_snippet: bool
    is_stale: bool
    is_edited: bool
    correction: int | None  # the document that corrects it


class FullText(Source):
    story: int
    language: str
    text: str


class ContentsLine(TypedDict):
    level: int
    anchor: str
    title: str


class Item(Source):
    language: str
    label: str
    text: str  # as printed: paragraphs between blank lines, and CUT_MARK for each cut
    paragraphs: list[list[Passage]]
    copies: list[Source]
    flags: NotRequired[Flags]  # in a window


class Table(TypedDict):
    wording: str  # with a mark for each column
    pieces: list[Piece]  # the same, to highlight the marks
    columns: list[Column]
    rows: list[list[str]]  # the values of each of the card's entries
    has_titles: bool
    has_sources: bool


class Card(TypedDict):
    id: int
    title: str
    theme: str  # a few words that its block of stories shares, or nothing
    opens_theme: bool  # it is the first of its block
    top: bool
    pinned: bool
    note: str
    entries: list[Item]  # the lead, then its follow-ups; or the rows
    table: Table | None


class Chapter(TypedDict):
    id: int
    name: str
    stories: list[Card]


class Counts(TypedDict):
    documents: int
    stories: int
    follow_ups: int
    copies: int
    rows: int


class Wording(TypedDict):
    """The digest's own words, in its language."""

    issue: str  # its number, once it has one
    period: str
    dateline: str  # both
    summary: str
    contents: str
    also_reported: str
    legend: str
    title: str
    source: str
    top_stories: str
    note: str
    full_text: str
    full_texts: str
    back: str


class Composition(TypedDict):
    version: int
    title: str
    number: int | None
    revision: int
    language: str
    text_mode: str
    introduction: str
    counts: Counts
    wording: Wording
    top_stories: list[Place]
    contents: list[ContentsLine]
    sections: list[Chapter]
    appendix: list[FullText]
