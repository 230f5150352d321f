"""The plain data that `compose()` returns. The JSON export is this, field for field."""

from typing import TypedDict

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


class Item(Source):
    language: str
    label: str
    text: str  # as printed: paragraphs between blank lines, and CUT_MARK for each cut
    paragraphs: list[list[Passage]]
    copies: list[Source]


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

    dateline: str
    summary: str
    contents: str
    also_reported: str
    legend: str
    title: str
    source: str


class Composition(TypedDict):
    version: int
    title: str
    language: str
    text_mode: str
    counts: Counts
    wording: Wording
    sections: list[Chapter]
