"""A pattern: constant parts with slots between them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, NamedTuple

from ordering.patterns.gaps import overlay
from ordering.patterns.masking import VALUE, Shape, word_flags, words_of
from ordering.patterns.vocabulary import negations_in
from ordering.patterns.wordings import Group
from ordering.text.words import unwrapped

SLOT_MARK = "<*>"


class Slot(NamedTuple):
    optional: bool
    words: int  # the most that a message had here, besides values and signs

    def takes(self, shape: Shape, start: int, end: int, words: int) -> bool:
        """A slot that has held words takes somewhat longer ones. One that has not takes a lone word."""
        if words <= 2 * self.words:
            return end > start or self.optional
        return end == start + 1 and not negations_in(shape[start:end])


@dataclass(frozen=True)
class Pattern:
    parts: tuple[str, ...]  # as typed, with the spaces around them; the first and the last can be empty
    constants: tuple[Shape, ...]  # the tokens of each part
    slots: tuple[Slot, ...]  # one fewer than the parts

    def __post_init__(self) -> None:
        if not len(self.parts) == len(self.constants) == len(self.slots) + 1:
            raise ValueError("a pattern has a slot between each two parts")

    def __str__(self) -> str:
        return SLOT_MARK.join(self.parts)

    @cached_property
    def tokens(self) -> Shape:
        return tuple(chain.from_iterable(self.constants))

    @cached_property
    def words(self) -> Shape:
        return words_of(tuple(form for part in self.constants for form in (VALUE, *part))[1:])

    @property
    def takes_words(self) -> bool:
        return any(slot.words for slot in self.slots)

    def locate(self, shape: Shape) -> list[tuple[int, int]] | None:
        """The tokens that each slot takes, or None if the message does not fit."""
        first, *others = self.constants
        if shape[: len(first)] != first:
            return None
        flags = word_flags(shape)
        words = [0, *accumulate(flags)]
        # For each place that the parts so far can end at, the slots that lead there.
        reached: dict[int, list[tuple[int, int]]] = {len(first): []}
        for slot, part in zip(self.slots, others, strict=True):
            before, reached = reached, {}
            ends = [end for end in range(min(before), len(shape) + 1) if shape[end : end + len(part)] == part]
            if not part:  # between two slots, a unit had better stay with its number
                ends.sort(key=lambda end: end < len(shape) and not flags[end] and shape[end].isalpha())
            for end in ends:
                for start, spans in before.items():
                    if start <= end and slot.takes(shape, start, end, words[end] - words[start]):
                        reached[end + len(part)] = [*spans, (start, end)]
                        break
            if not reached:
                return None
        return reached.get(len(shape))

    def to_dict(self) -> dict[str, Any]:
        slots = [slot._asdict() for slot in self.slots]
        return {"parts": list(self.parts), "constants": list(map(list, self.constants)), "slots": slots}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Pattern":
        slots = tuple(Slot(**slot) for slot in stored["slots"])
        return cls(tuple(stored["parts"]), tuple(map(tuple, stored["constants"])), slots)


def pattern_of(group: Group) -> Pattern:
    """Spelled and spaced like the commonest of the messages that fill the most slots."""
    gaps = overlay(group).gaps
    at = max(range(len(group)), key=lambda at: (sum(bool(gap[at].forms) for gap in gaps), len(group[at].messages)))
    shown = group[at]
    bounds = [0, *(bound for gap in gaps for bound in (gap[at].start, gap[at].end)), len(shown.shape)]
    runs = list(zip(bounds[::2], bounds[1::2], strict=True))
    spans, parts = shown.spans, []
    for start, end in runs:
        left = spans[start - 1][1] if start else 0
        right = spans[end][0] if end < len(spans) else len(shown.example)
        parts.append(unwrapped(shown.example[left:right]) if end > start else "")
    for index, gap in enumerate(gaps):
        if (not gap[at].forms and parts[index] and not parts[index].endswith(" ")) or (index and not parts[index]):
            parts[index] += " "
    parts[0] = parts[0].lstrip()
    parts[-1] = parts[-1].rstrip()
    slots = (Slot(not all(filler.forms for filler in gap), max(len(filler.words) for filler in gap)) for gap in gaps)
    return Pattern(tuple(parts), tuple(shown.shape[start:end] for start, end in runs), tuple(slots))
