"""Sentences that say again what an earlier one said.

Finding which sentences cover which reads the texts and holds for any order. Deciding
what to hide needs only the sentences' keys, so it is cheap to redo when the order changes.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import NamedTuple, TypeAlias

from ordering.inputs import checked_texts
from ordering.text.sentences import sentences
from ordering.text.words import negations, words_and_signs

# "Terms were not disclosed" is a new fact each time: short sentences lean on their context.
FEWEST_WORDS = 10
NEVER_HIDDEN = 0
ATTRIBUTION = re.compile(
    r"(?:,[\"”»]?|[\"”»]?,? [-–—]) ((?:[^\s,]+ ){0,4}"
    r"(?:said|says|added|reported|according to|говорится|(?:сообщ|заяв|сказа|отме[тч]|добав|переда)\w+)"
    r"(?: [^\s,]+){0,4})$"
)
NAMELESS_SOURCE = frozenset(
    """
    a an the he she it they in report reports statement company official officials source sources spokesman spokeswoman
    said says added reported according to он она они в сообщении заявлении компании ведомстве источник источники
    говорится сообщается сообщил сообщила сообщили заявил заявила заявили сказал сказала отметил отметила добавил
    добавила
    """.split()  # noqa: SIM905
)
POINTS_BACK = re.compile(
    r"(?:he|she|it|they|his|her|its|their|this|that|these|those|both"
    r"|the (?:compan|firm|bank|group|board|court|m[ae]n|wom[ae]n|suspect|victim|case|deal|transaction|agreement"
    r"|acquisition|merger|contract|sale|offer|issue|bond|note|debt|dividend|plan|move)(?:y|ies|s|ing)?"
    r"|он[аио]?|его|е[её]|их|ему|ей|им|эт\w+|по (?:его|е[её]|их)|компани\w|банк|суд|сделка|мужчин\w|женщин\w)\b",
    re.IGNORECASE,
)

# A sentence's key -> the keys of the other sentences that cover it.
Covers: TypeAlias = Mapping[int, Iterable[int]]


class Repeat(NamedTuple):
    """Characters `start:end` of text number `text`."""

    text: int
    start: int
    end: int


def find_repeats(texts: Iterable[str]) -> list[Repeat]:
    """The sentences to hide when the texts are read in this order."""
    listed = checked_texts(texts)
    spans = [Repeat(index, start, end) for index, text in enumerate(listed) for start, end, _ in sentences(text)]
    wordings = [listed[text][start:end] for text, start, end in spans]
    reader = Reader(find_covers(wordings))
    return [span for span, wording in zip(spans, wordings, strict=True) if not reader.meets(sentence_key(wording))]


class Reader:
    """Remembers the sentences printed so far."""

    def __init__(self, covers: Covers) -> None:
        self.covers = covers
        self.printed: set[int] = set()

    def meets(self, key: int) -> bool:
        """Print the sentence and return True, unless a printed one covers it."""
        if key in self.printed or not self.printed.isdisjoint(self.covers.get(key, ())):
            return False
        if key != NEVER_HIDDEN:
            self.printed.add(key)
        return True


def sentence_key(sentence: str) -> int:
    """A 63-bit content hash that ignores case, spacing, stops and quotation marks, and is the same in every process."""
    if len(sentence.split()) < FEWEST_WORDS:
        return NEVER_HIDDEN
    wording = " ".join(words_and_signs(sentence))
    return int.from_bytes(blake2b(wording.encode(errors="replace"), digest_size=8).digest()) >> 1


def points_back(sentence: str) -> bool:
    """Whether it opens like "He was jailed", and so states another fact when it stands in another story."""
    return bool(POINTS_BACK.match(" ".join(sentence[:60].split())))


def find_covers(wordings: Iterable[str]) -> dict[int, set[int]]:
    """Sentences cover each other when they differ only in a closing attribution.

    One that names its source covers the others but is covered by none: who said it is news.
    """
    # Each statement's wordings, and whether each names its source.
    statements: dict[int, dict[int, bool]] = defaultdict(dict)
    for wording in set(wordings):
        sentence = " ".join(wording.split()).rstrip(". ")
        # Only the tail is searched, which keeps a sentence without an end cheap.
        attribution = ATTRIBUTION.search(sentence, max(0, len(sentence) - 200))
        if not attribution or negations(attribution[1]):
            continue
        if statement := sentence_key(sentence[: attribution.start()]):
            named = not NAMELESS_SOURCE.issuperset(words_and_signs(attribution[1]))
            statements[statement] |= {statement: False, sentence_key(wording): named}
    return {key: keys.keys() - {key} for keys in statements.values() for key, named in keys.items() if not named}
