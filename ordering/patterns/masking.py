"""A message as tokens, with its values masked. Line breaks and letter case do not matter."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, TypeAlias

import numpy as np

from ordering.patterns.outlines import outline_hashes
from ordering.patterns.vocabulary import UNIT, VALUE_WORDS, VALUE_WORDS_IF_CAPITAL
from ordering.text.words import normalize, unwrapped

Shape: TypeAlias = tuple[str, ...]  # a form per token

VALUE = ""  # the form of every value
# A longer text is no message: it becomes one word, and so fits only itself.
MOST_TOKENS, MOST_CHARACTERS = 400, 10_000
MASKED = "\ue000"  # written over what the user's masks match
# Every number but the tag of a name such as "eth1" or "IPv6". Hexadecimal letters make no name.
NUMBER = re.compile(r"\d(?:(?<![^\W_a-fA-F]\d)\d*|\d\d+)")
TOKEN = re.compile(
    r"""
    (?=\S) (?:
      [^\W\d]++ (?=[ ,;=()]|$)  # most tokens, and so first
    | (?: [a-z]{2,8}:// | (?<![\w/\\]) (?:[A-Za-z]:\\ | \\\\ | ~?/) (?=[\w.]) )  # a link or a path
      (?: [.,:!?]{0,3} [^\s.,:!?;()\[\]<>"'«»] )+
    | (?: [0-9a-fA-F]+: ){3} [0-9a-fA-F:]*[0-9a-fA-F] \b  # a hardware address
    | (?: [\w-]++ \. )+ [a-z]{2,6} : \d+ \b  # a host and its port
    | (?: (?<![\w)]) [-+−]? [$€£¥₽]? (?=\d) )?
      \w+ (?: (?: -[ \t]*\r?\n\s*(?=[^\W\d]) | [-._'’@~$+/\\] | (?<=\d)[:,](?=\d) | (?<=_)- ) \w+ )*
    | \ue000+
    | (\S)\1*
    )""",
    re.VERBOSE,
)
CODE = re.compile(r"\d\D+\d")  # a name has one tag at most
ADDRESS = re.compile(r"^[/\\~]\S|[/\\].*[/\\]|\w@\w+\.|\w\.[\w-]+\.\w\w|^(?:\w\w:){3}")


class Split(NamedTuple):
    shape: Shape
    spans: list[tuple[int, int]]  # of the tokens in the message


class Masker:
    def __init__(self, masks: Iterable[str] = ()) -> None:
        try:
            self.masks = [re.compile(mask) for mask in masks]
        except re.error as error:
            raise ValueError(f"the mask {error.pattern!r} is not a regular expression: {error}") from error

    def split(self, message: str) -> Split:
        """Neighbouring values, such as the parts of a date, make one token."""
        forms, spans, last = list[str](), list[tuple[int, int]](), None
        for match in TOKEN.finditer(self._masked(message) if len(message) <= MOST_CHARACTERS else ""):
            form = form_of(match[0])
            if form == last == VALUE:
                spans[-1] = spans[-1][0], match.end()
            else:
                forms.append(last := form)
                spans.append(match.span())
        if len(forms) > MOST_TOKENS or (len(message) > MOST_CHARACTERS and message.strip()):
            return Split((normalize(" ".join(message.split())),), [(0, len(message))])
        return Split(tuple(forms), spans)

    def by_shape(self, messages: list[str]) -> dict[Shape, list[int]]:
        """The indexes of each shape's messages."""
        outlines = outline_hashes(map(self._masked, messages) if self.masks else messages, MOST_TOKENS)
        _, firsts, outline_of = np.unique(outlines, return_index=True, return_inverse=True)
        numbers: dict[Shape, int] = {}
        by_outline = [numbers.setdefault(self.split(messages[first]).shape, len(numbers)) for first in firsts.tolist()]
        shape_of = np.array(by_outline, np.int64)[outline_of]
        order, ends = np.argsort(shape_of, kind="stable").tolist(), np.bincount(shape_of).cumsum().tolist()
        return {shape: order[start:end] for shape, start, end in zip(numbers, [0, *ends], ends, strict=False)}

    def _masked(self, message: str) -> str:
        for mask in self.masks:
            message = mask.sub(lambda match: MASKED * len(match[0]), message)
        return message


@lru_cache(maxsize=2**16)
def form_of(token: str) -> str:
    if NUMBER.search(token) or CODE.search(token) or ADDRESS.search(token) or token[0] == MASKED:
        return VALUE
    form = normalize(token)
    if form in VALUE_WORDS or (form in VALUE_WORDS_IF_CAPITAL and token[0].isupper()):
        return VALUE
    return unwrapped(form)


def words_of(shape: Shape) -> Shape:
    return tuple(compress(shape, word_flags(shape)))


@lru_cache(maxsize=2**12)
def word_flags(shape: Shape) -> tuple[bool, ...]:
    """Which tokens say something: all but values, their units, and signs."""
    flags, measured = [], False
    for form in shape:
        measured = form == VALUE or (measured and bool(UNIT.fullmatch(form)))
        flags.append(not measured and any(map(str.isalnum, form)))
    return tuple(flags)
