"""The last step of our grouping: strays go to the common pattern that they are variants of."""

from collections import defaultdict
from itertools import islice

from ordering.patterns.families import FEWEST_CONSTANT_WORDS, split_family
from ordering.patterns.masking import Shape
from ordering.patterns.matching import Index
from ordering.patterns.pattern import Pattern, pattern_of
from ordering.patterns.vocabulary import negations_in
from ordering.patterns.wordings import COMMON, Group, joined, size_of

FEWEST_WORDS_IN_BASE = 4
SAMPLE = 1000  # messages of a wording, enough to see whether its values vary


def gather_variants(groups: list[Group]) -> list[Group]:
    bases = [(group, pattern_of(group)) for group in groups if size_of(group) >= COMMON]
    rare = [group for group in groups if size_of(group) < COMMON]
    index, strays = Index([pattern for _, pattern in bases]), defaultdict(list)
    for group in rare:
        strays[_base_of(group, index)].append(group)
    found = strays[None]
    for number, (group, pattern) in enumerate(bases):
        found += _gathered(group, pattern, strays[number]) if strays[number] else [group]
    return found


def _base_of(stray: Group, index: Index) -> int | None:
    for number in index.held_by(stray[0].words):
        words = index.patterns[number].words
        if len(words) >= FEWEST_CONSTANT_WORDS and all(_added(own.words, words) is not None for own in stray):
            return number
    return None


def _gathered(base: Group, pattern: Pattern, strays: list[Group]) -> list[Group]:
    def fits(stray: Group) -> bool:
        return pattern.takes_words and all(pattern.locate(wording.shape) is not None for wording in stray)

    def added(stray: Group) -> list[str]:
        return max((_added(wording.words, pattern.words) or [] for wording in stray), key=len)

    fitting, others = joined(filter(fits, strays)), [stray for stray in strays if not fits(stray)]
    found = (split_family(base + fitting) if fitting else None) or [base + fitting]
    if len(pattern.words) < FEWEST_WORDS_IN_BASE or not _values_vary(base):
        return found + others
    variants = [stray for stray in others if len(added(stray)) <= len(pattern.words) and not negations_in(added(stray))]
    if len(variants) >= COMMON:  # together they can stand alone, and leave the common wording as it is
        found.append(joined(variants))
    else:
        variants = [stray for stray in variants if 2 * len(added(stray)) <= len(pattern.words)]
        max(found, key=size_of).extend(joined(variants))
    taken = set(joined(variants))
    return found + [stray for stray in others if stray[0] not in taken]


def _added(words: Shape, base: Shape) -> list[str] | None:
    """The words beyond the base's, if those are all there in order."""
    added, found = [], 0
    for word in words:
        if found < len(base) and word == base[found]:
            found += 1
        else:
            added.append(word)
    return added if found == len(base) else None


def _values_vary(group: Group) -> bool:
    """People repeat themselves word for word; only a machine fills in a form."""
    texts = {wording.batch[at] for wording in group for at in islice(wording.messages, SAMPLE)}
    return len({"".join(filter(str.isalnum, text.casefold())) for text in texts}) >= COMMON
