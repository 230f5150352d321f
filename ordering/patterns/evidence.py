"""Whether the different words in one gap are values of a slot, or different things being said."""

import re
from collections import Counter
from collections.abc import Callable, Hashable

from ordering.patterns.gaps import Filler, Gap
from ordering.patterns.masking import VALUE, Shape
from ordering.patterns.vocabulary import INTRODUCES_NAME, negations_in
from ordering.patterns.wordings import COMMON, Group, grouped, size_of
from ordering.text.stopwords import STOP_WORDS

# How many different fillers show a slot: with no other sign of one, with one sign, and with two.
UNLIKELY, LIKELY, EXPECTED = 5, 3, 2
LONGEST_VALUE = 4  # words; a longer filler is free text
DOMINANT_SHARE = 0.8
IDENTIFIER = re.compile(r"[\d_./\\@$]")
VERB = re.compile(r"(?:ed|ing)$")
OPENERS = frozenset("\"'«“[(<")
RUSSIAN_ENDING = re.compile(r"(?<=[а-я]{3})(?:ый|ий|ой|ая|яя|ое|ые|ов|ей|[аяоыиеуь])$")


class Evidence:
    """What one gap holds."""

    def __init__(self, gap: Gap) -> None:
        self.gap = gap
        self.distinct = {filler.words: filler for filler in gap if filler.words}
        self.counts: Counter[Shape] = Counter()
        for filler in gap:
            self.counts[filler.words] += len(filler.wording.messages)
        self.has_values = any(filler.forms == (VALUE,) for filler in gap)
        self.filled = self.counts.total() - self.counts[()]

    def parts(self, others: list["Evidence"]) -> list[Group]:
        """The messages that the gap tells apart; all in one part if it is a slot."""
        if not self.distinct or self._inflects_one_word():
            return self._parted(lambda filler: None)
        if not self._is_slot(others):
            return self._parted(lambda filler: filler.words)
        if word := self._turning_word():
            return self._parted(lambda filler: word in filler.words)
        ((usual, count),) = self.counts.most_common(1)
        if usual and count >= max(COMMON, DOMINANT_SHARE * self.counts.total()) and not self._follows(INTRODUCES_NAME):
            return self._parted(lambda filler: filler.words == usual)
        if len(parts := self._parted(lambda filler: filler.words if _is_clause(filler) else None)) > 1:
            return parts
        # Words are optional only while the messages with them, or those without, are few.
        parts = self._parted(lambda filler: not filler.forms)
        return parts if min(map(size_of, parts)) >= COMMON else self._parted(lambda filler: None)

    def _is_slot(self, others: list["Evidence"]) -> bool:
        count = len(self.distinct) + self.has_values
        if max(map(len, self.distinct)) > LONGEST_VALUE:
            return count >= UNLIKELY and 2 * len(self.distinct) > self.filled
        if count >= UNLIKELY:
            return True
        names = all(map(_looks_like_name, self.distinct.values()))
        single = names or max(map(len, self.distinct)) == 1
        if single and self._follows(INTRODUCES_NAME):
            return count >= EXPECTED
        # A few words that each come again and again are states, such as GET and POST, unless some are full names.
        if self.filled >= COMMON * len(self.distinct) and not (names and max(map(len, self.distinct)) > 1):
            return False
        if single and self._stands_for_value():
            return True
        beside_slot = any(len(other.distinct) >= LIKELY or (other.has_values and not names) for other in others)
        in_form = beside_slot and self.counts.total() >= COMMON and not self._holds_verbs()
        signs = names + (single and self._is_enclosed()) + in_form
        return count >= (UNLIKELY, LIKELY, EXPECTED, EXPECTED)[signs]

    def _turning_word(self) -> str | None:
        """A word that tells some fillers from the others, and is no part of their values."""
        short = (word for words in self.distinct if len(words) <= LONGEST_VALUE for word in words)
        phrases = [words for words, filler in self.distinct.items() if len(words) > 1 and not _looks_like_name(filler)]
        edges = Counter(
            word for words in phrases for word in dict.fromkeys((words[0], words[-1])) if word not in STOP_WORDS
        )
        usual = [word for word, count in edges.most_common(1) if count >= max(LIKELY, len(self.distinct) / 4)]
        for word in (*negations_in(short), *usual):
            if not all(word in words for words in self.counts):
                return word
        return None

    def _inflects_one_word(self) -> bool:
        """Such as "оплатил" and "оплатила"."""
        stems = (tuple(RUSSIAN_ENDING.sub("", word) for word in words) for words in self.counts)
        first = next(stems)
        return all(other == first for other in stems)

    def _stands_for_value(self) -> bool:
        """Such as "none" where other messages have a number."""
        return self.has_values and all(filler.forms for filler in self.gap) and not self._holds_verbs()

    def _is_enclosed(self) -> bool:
        return self._follows(OPENERS) and all(own.end < len(own.wording.shape) for own in self.distinct.values())

    def _holds_verbs(self) -> bool:
        return any(VERB.search(words[0]) for words in self.distinct)

    def _follows(self, forms: frozenset[str]) -> bool:
        return all(own.start and own.wording.shape[own.start - 1] in forms for own in self.distinct.values())

    def _parted(self, key: Callable[[Filler], Hashable]) -> list[Group]:
        return [[filler.wording for filler in part] for part in grouped(self.gap, key)]


def _is_clause(filler: Filler) -> bool:
    """Words with figures of their own, as in "Sales 5 vs 4", are more wording and not a value."""
    return filler.forms.count(VALUE) > 1 and any(map(str.isalpha, filler.words))


def _looks_like_name(filler: Filler) -> bool:
    first, *others = spellings = filler.spellings
    if all(map(IDENTIFIER.search, spellings)):
        return True
    if others:
        return first[0].isupper() and others[-1][0].isupper()
    return first[0].isupper() and filler.start > 0 and not VERB.search(first)
