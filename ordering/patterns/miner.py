"""The pipeline as one object: mask, group, align; then match, read values, and go on learning."""

import json
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache
from itertools import chain
from typing import Any, Self

from ordering.choices import AUTO
from ordering.inputs import checked_texts
from ordering.patterns.grouping import Grouping
from ordering.patterns.masking import Masker
from ordering.patterns.matching import NO_PATTERN, RANKINGS, Index, Match
from ordering.patterns.pattern import Pattern, pattern_of
from ordering.patterns.wordings import COMMON, Group, wordings_of

FORMAT = 1


class PatternMiner:
    """`masks` are regular expressions for values of your own. All else chooses among the paper's methods."""

    def __init__(
        self,
        method: str = AUTO,
        *,
        masks: Iterable[str] = (),
        ranking: str = AUTO,
        min_count: int | None = None,
        min_size: int | None = None,
        distance: float | None = None,
        jump: float | None = None,
        clusters: int | None = None,
    ) -> None:
        if ranking not in RANKINGS:
            raise ValueError(f"unknown ranking {ranking!r}; choose from: {', '.join(RANKINGS)}")
        self.grouping = Grouping(method, min_count, min_size, distance, jump, clusters)
        self.masker, self.ranking = Masker(checked_texts(masks)), ranking
        self.labels_: list[int] = []
        self._start_from([])

    @classmethod
    def knowing(cls, patterns: Iterable[dict[str, Any]]) -> Self:
        """A miner that has these patterns, as `to_dict()` gave them, and will never change them."""
        miner = cls()
        miner._start_from([Pattern.from_dict(pattern) for pattern in patterns])
        return miner

    def fit(self, messages: Iterable[str]) -> Self:
        self._start_from([])
        return self.learn(messages)

    def learn(self, messages: Iterable[str]) -> Self:
        """Take in a batch. Known patterns keep their indexes, and `labels_` are now this batch's.

        A pattern seen fewer than five times may widen to take in new messages; any other stays as it is.
        """
        batch = checked_texts(messages)
        labels, unknown = [NO_PATTERN] * len(batch), list(range(len(batch)))
        if self.patterns_:
            labels = self.predict(batch)
            unknown = [at for at in unknown if labels[at] == NO_PATTERN]
            for label, message in zip(labels, batch, strict=True):
                if label in self._unsettled:
                    self._remember(label, [message])
        earlier = [(label, text) for label, texts in self._unsettled.items() for text in texts] if unknown else []
        pooled = [batch[at] for at in unknown] + [text for _, text in earlier]

        groups = self.grouping.groups(wordings_of(pooled, self.masker))
        for group in sorted(groups, key=lambda group: min(wording.messages[0] for wording in group)):
            members = sorted(chain.from_iterable(wording.messages for wording in group))
            count = bisect_left(members, len(unknown))
            if new := [unknown[at] for at in members[:count]]:
                label = self._place(group, sorted({earlier[at - len(unknown)][0] for at in members[count:]}))
                for at in new:
                    labels[at] = label
                self._remember(label, [batch[at] for at in new[:COMMON]])
        self.labels_, self._index = labels, Index(self.patterns_)
        return self

    def predict(self, messages: Iterable[str]) -> list[int]:
        """An index into `patterns_` per message, or -1."""
        return [match.pattern for match in self.matches(messages)]

    def matches(self, messages: Iterable[str]) -> list[Match]:
        listed = checked_texts(messages)
        found = [Match(NO_PATTERN, 0)] * len(listed)
        for shape, indexes in self.masker.by_shape(listed).items():
            match = self._index.match(shape, self.ranking)
            for at in indexes:
                found[at] = match
        return found

    def values(self, message: str, pattern: int | None = None) -> list[str] | None:
        """What the message has in each slot of its pattern, exactly as typed. None if it does not fit."""
        spans = self.spans(message, pattern)
        return None if spans is None else [message[start:end] for start, end in spans]

    def spans(self, message: str, pattern: int | None = None) -> list[tuple[int, int]] | None:
        """Where those values start and end."""
        shape, tokens = self.masker.split(*checked_texts([message]))
        if pattern is None:
            pattern = self._index.match(shape, self.ranking).pattern
        if pattern == NO_PATTERN or (taken := _located(self.patterns_[pattern], shape)) is None:
            return None
        ends = [0, *(end for _, end in tokens)]
        return [(tokens[first][0] if last > first else ends[last], ends[last]) for first, last in taken]

    def to_json(self) -> str:
        """It holds the messages of patterns seen fewer than five times, and no others."""
        stored = {
            "format": FORMAT,
            "settings": {
                **asdict(self.grouping),
                "ranking": self.ranking,
                "masks": [mask.pattern for mask in self.masker.masks],
            },
            "patterns": [pattern.to_dict() for pattern in self.patterns_],
            "unsettled": list(self._unsettled.items()),
        }
        return json.dumps(stored)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        try:
            stored = json.loads(text)
            if stored["format"] != FORMAT:
                raise ValueError(f"its format is {stored['format']!r}, and this version reads {FORMAT}")
            miner = cls(**stored["settings"])
            miner._start_from([Pattern.from_dict(pattern) for pattern in stored["patterns"]])
            miner._unsettled = {label: checked_texts(texts) for label, texts in stored["unsettled"]}
            if not miner._unsettled.keys() <= set(range(len(miner.patterns_))):
                raise ValueError("it has messages of a pattern that it lacks")
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise ValueError(f"not a stored PatternMiner: {error}") from error
        return miner

    def _start_from(self, patterns: list[Pattern]) -> None:
        self.patterns_, self._index = patterns, Index(patterns)
        self._unsettled: dict[int, list[str]] = {}  # all the messages of each pattern that has had few

    def _place(self, group: Group, known: list[int]) -> int:
        """Widen the first known pattern whose messages all fit the group's, or else add one."""
        pattern = pattern_of(group)
        for label in known:
            texts = self._unsettled.get(label)
            if texts and all(pattern.locate(self.masker.split(text).shape) is not None for text in texts):
                self.patterns_[label] = pattern
                return label
        self._unsettled[len(self.patterns_)] = []
        self.patterns_.append(pattern)
        return len(self.patterns_) - 1

    def _remember(self, label: int, messages: list[str]) -> None:
        self._unsettled[label] += messages
        if len(self._unsettled[label]) >= COMMON:
            del self._unsettled[label]


_located = lru_cache(maxsize=2**12)(Pattern.locate)
