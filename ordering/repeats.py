"""Sentences that say again what an earlier one said.

Finding which sentences cover which reads the texts and holds for any order. Deciding
what to hide needs only the sentences' keys, so it is cheap to redo when the order changes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Generic, NamedTuple, TypeAlias, TypeVar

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
LIGHT_WORDS = frozenset(["the", "that", "also", "также"])
DATELINE = re.compile(r"^[A-ZА-Я]{3}[^.!?(]{0,40}\([\w .]{2,20}\) ?[-–—]+ ")  # "LONDON (Wire) - "
CLAUSE_END = re.compile(r",[\"”»]? |[\"”»]? [-–—] ")
MOST_CLAUSES = 6
MOST_COVERS = 50  # of one sentence
# A clause with one of these changes what the rest of its sentence claims.
QUALIFIER = re.compile(
    r"\b(?:if|unless|provided|assuming|except|excluding|or|alleged\w*|false\w*|wrong\w*|den(?:y|ied|ies)|rumou?r\w*"
    r"|claim\w*|утвержда\w+"
    r"|если|кроме|или|якобы|ложн\w+|опроверг\w*|ошибочн\w+)\b",
    re.IGNORECASE,
)
POINTS_BACK = re.compile(
    r"(?:he|she|it|they|his|her|its|their|this|that|these|those|both"
    r"|there|no one|nobody|but|however|но|однако|тем не менее"
    r"|the (?:compan|firm|bank|group|board|court|m[ae]n|wom[ae]n|suspect|victim|case|deal|transaction|agreement"
    r"|acquisition|merger|contract|sale|offer|issue|bond|note|debt|dividend|plan|move)(?:y|ies|s|ing)?"
    r"|он[аио]?|его|е[её]|их|ему|ей|им|эт\w+|по (?:его|е[её]|их)|компани\w|банк|суд|сделка|мужчин\w|женщин\w)\b",
    re.IGNORECASE,
)

Place = TypeVar("Place")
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
    keys = {wording: sentence_key(wording) for wording in (listed[text][start:end] for text, start, end in spans)}
    reader: Reader[Repeat] = Reader(find_covers(keys))
    return [span for span in spans if reader.meets(keys[listed[span.text][span.start : span.end]], span) is not None]


class Reader(Generic[Place]):
    """Remembers the sentences printed so far, and where."""

    def __init__(self, covers: Covers) -> None:
        self.covers = covers
        self.printed: dict[int, Place] = {}

    def meets(self, key: int, place: Place) -> Place | None:
        """Where a printed sentence covers this one. If none does, this one is printed here."""
        if key in self.printed:
            return self.printed[key]
        for other in self.covers.get(key, ()):
            if other in self.printed:
                return self.printed[other]
        if key != NEVER_HIDDEN:
            self.printed[key] = place
        return None


def sentence_key(sentence: str) -> int:
    """A 63-bit hash, the same in every process. It ignores case, "the", stops and quotation marks."""
    if len(sentence.split()) < FEWEST_WORDS:
        return NEVER_HIDDEN
    wording = " ".join(_content(sentence))
    return int.from_bytes(blake2b(wording.encode(errors="replace"), digest_size=8).digest()) >> 1


def points_back(sentence: str) -> bool:
    """Whether it opens like "He was jailed", and so states another fact when it stands in another story."""
    return bool(POINTS_BACK.match(" ".join(sentence[:60].split())))


def names_someone(sentence: str) -> bool:
    return any(word[0].isupper() for word in sentence.split()[1:])


def find_covers(keys: Mapping[str, int]) -> dict[int, set[int]]:
    """From sentences and their keys. One covers another if it is the same but for a clause or two more.

    A closing attribution that names no source is no difference. One that does is news: it covers, and is not covered.
    """
    wordings = {key: " ".join(wording.split()).rstrip(". ") for wording, key in keys.items() if key}
    # A sentence and its cover share their first and last words, or their first four. That spares most any more work.
    marks = {key: _marks(DATELINE.sub("", sentence)) for key, sentence in wordings.items()}
    shared = Counter(mark for pair in marks.values() for mark in pair)
    suspects = {key: wordings[key] for key, pair in marks.items() if any(shared[mark] > 1 for mark in pair)}
    tellers: dict[int, list[int]] = defaultdict(list)
    for key, sentence in suspects.items():
        for statement in _statements(sentence):
            tellers[statement].append(key)
    told = {key: tellers.get(sentence_key(_without_nameless_source(text)), []) for key, text in suspects.items()}
    return {key: others for key, found in told.items() if (others := set(found[:MOST_COVERS]) - {key})}


def _marks(sentence: str) -> set[tuple[str, ...]]:
    opening, closing = _content(sentence[:45]), _content(sentence[-30:])
    return {tuple(opening[:4]), (*opening[:1], "", *closing[-2:])}


def _statements(sentence: str) -> set[int]:
    """The keys of what a sentence says: itself, and itself without its last clauses or one in the middle."""
    forms = {sentence, DATELINE.sub("", sentence), _without_nameless_source(sentence)}
    clauses = CLAUSE_END.split(sentence, maxsplit=MOST_CLAUSES)
    for at in range(1, len(clauses)):
        for kept, dropped in ((clauses[:at], clauses[at:]), (clauses[:at] + clauses[at + 1 :], clauses[at : at + 1])):
            if not (negations(" ".join(dropped)) or QUALIFIER.search(" ".join(dropped))):
                forms.add(" ".join(kept))
    return set(map(sentence_key, forms)) - {NEVER_HIDDEN}


def _without_nameless_source(sentence: str) -> str:
    # Only the tail is searched, which keeps a sentence without an end cheap.
    attribution = ATTRIBUTION.search(sentence, max(0, len(sentence) - 200))
    is_nameless = attribution and NAMELESS_SOURCE.issuperset(words_and_signs(attribution[1]))
    return sentence[: attribution.start()] if attribution and is_nameless else sentence


def _content(sentence: str) -> list[str]:
    return [word for word in words_and_signs(sentence) if word not in LIGHT_WORDS]
