"""How a copy differs from the text that it is folded under, for a person to see."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from ordering.text.decisive import KIND_OF
from ordering.text.stopwords import STOP_WORDS
from ordering.text.words import NEGATION, SHORT_TEXT, figures, normalize, words, words_and_signs

NEGATED = re.compile(rf"((?:\w+ )?(?:{NEGATION.pattern})(?: \w+)?)")
CONTEXT = 12  # words
LONGEST_COMPARED = 20_000  # words; matching takes quadratic time


class Difference(NamedTuple):
    """A stretch of both texts. Where they agree, only the copy's words are given, and only the outer ones."""

    same: bool
    original: str
    copy: str


def differences(original: str, copy: str) -> list[Difference]:
    """Word by word. Letter case, ё, stops and quotation marks are no difference."""
    sides = [text.split(maxsplit=LONGEST_COMPARED) for text in (original, copy)]
    ours, theirs = (["".join(words_and_signs(word)) for word in side] for side in sides)
    # Without the junk rule, common words such as "the" would take most of the time.
    matcher = SequenceMatcher(None, ours, theirs, autojunk=len(theirs) > 2000)
    return [
        Difference(True, "", _shortened(sides[1][copy_start:copy_end]))
        if kind == "equal"
        else Difference(False, " ".join(sides[0][start:end]), " ".join(sides[1][copy_start:copy_end]))
        for kind, start, end, copy_start, copy_end in matcher.get_opcodes()
    ]


def _shortened(run: list[str]) -> str:
    return " ".join(run if len(run) <= 3 * CONTEXT else [*run[:CONTEXT], "···", *run[-CONTEXT:]])


def other_figures(original: str, copy: str) -> list[str]:
    """The figures that the copy has and the original lacks."""
    known = set(figures(original))
    return [figure for figure in dict.fromkeys(figures(copy)) if figure not in known]


def negations_differ(original: str, copy: str) -> bool:
    """A shortened copy may lack some; one of the same length may not."""
    ours, theirs = (set(NEGATED.findall(normalize(text))) for text in (original, copy))
    return bool(theirs - ours) or (theirs != ours and len(copy) > 0.95 * len(original))


def other_words(original: str, copy: str) -> list[str]:
    """The copy's own words that may be news: in a short text any, and in an article the decisive ones."""
    known, own = set(words(original)), words(copy)
    new = (word for word in dict.fromkeys(own) if word not in known and word not in STOP_WORDS and word.isalpha())
    return [word for word in new if len(own) <= SHORT_TEXT or word in KIND_OF]
