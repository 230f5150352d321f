"""A group of messages laid over each other: the tokens that all share, and what each has between them."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, takewhile

from ordering.patterns.alignment import align, common_tokens, hashed
from ordering.patterns.masking import VALUE, Shape
from ordering.patterns.vocabulary import UNIT
from ordering.patterns.wordings import Group, Wording

VALUE_HASH = hashed([VALUE])[0]


@dataclass(frozen=True)
class Filler:
    """What one wording has in a gap."""

    wording: Wording
    start: int
    end: int

    @cached_property
    def forms(self) -> Shape:
        return self.wording.shape[self.start : self.end]

    @cached_property
    def words(self) -> Shape:
        return tuple(compress(self.forms, self.wording.is_word[self.start : self.end]))

    @property
    def spellings(self) -> list[str]:
        return list(compress(self.wording.spellings[self.start : self.end], self.wording.is_word[self.start :]))


Gap = list[Filler]  # a filler per wording


@dataclass(frozen=True)
class Overlay:
    constant_words: int  # different ones
    gaps: list[Gap]  # only those where some message has something


def overlay(group: Group) -> Overlay:
    common = common_tokens([wording.hashes for wording in group])
    constant = common != VALUE_HASH
    places = [[-1, *align(common, wording.hashes)[0][constant].tolist(), len(wording.shape)] for wording in group]
    gaps = [
        [Filler(wording, own[at] + 1, own[at + 1]) for wording, own in zip(group, places, strict=True)]
        for at in range(len(places[0]) - 1)
        if any(own[at + 1] - own[at] > 1 for own in places)
    ]
    words = {group[0].shape[at] for at in places[0][1:-1] if group[0].is_word[at]}
    return Overlay(len(words), [own for gap in gaps for own in _value_apart(gap)])


def _value_apart(gap: Gap) -> list[Gap]:
    """A value with a remark after it makes two slots, so that the value can be read alone."""
    if all(filler.forms[:1] == (VALUE,) for filler in gap) and any(filler.words for filler in gap):
        ends = [_end_of_value(filler) for filler in gap]
        values = [replace(filler, end=end) for filler, end in zip(gap, ends, strict=True)]
        return [values, [replace(filler, start=end) for filler, end in zip(gap, ends, strict=True)]]
    return [gap]


def _end_of_value(filler: Filler) -> int:
    return filler.start + 1 + len(list(takewhile(UNIT.fullmatch, filler.forms[1:])))
