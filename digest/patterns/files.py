"""Mining a file's messages for the command line, with the miner kept in a file of its own."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import ordering
from digest.errors import Refusal
from digest.plaintext import clean_line
from digest.spreadsheet import csv_lines
from ordering.choices import AUTO

EXAMPLES = 2


def miner_from(store: Path | None, method: str | None, masks: list[str]) -> "ordering.PatternMiner":
    try:
        if store is None or not store.exists():
            return ordering.PatternMiner(method or AUTO, masks=masks)
        miner = ordering.PatternMiner.from_json(store.read_bytes())
    except ValueError as error:
        raise Refusal(str(error)) from error
    if method not in (None, miner.grouping.method) or masks not in ([], [mask.pattern for mask in miner.masker.masks]):
        raise Refusal("it was made with another method or other masks. Leave those options out, or use a new file.")
    return miner


def save(miner: "ordering.PatternMiner", store: Path) -> None:
    """Under another name first, so that a failed write loses nothing."""
    unfinished = store.with_name(f"{store.name}.part")
    unfinished.write_text(miner.to_json(), encoding="utf-8")
    unfinished.replace(store)


class Batch:
    """Patterns are numbered from 1, and keep their numbers from batch to batch."""

    def __init__(self, miner: "ordering.PatternMiner", messages: list[str]) -> None:
        self.miner, self.messages, self.known = miner, messages, len(miner.patterns_)
        try:
            miner.learn(messages)
        except ValueError as error:
            raise Refusal(str(error)) from error
        self.members: dict[int, list[str]] = defaultdict(list)
        for label, message in zip(miner.labels_, messages, strict=True):
            self.members[label].append(message)

    def summary(self, least: int) -> str:
        sizes = [len(self.members[label]) for label in self._labels(least)]
        return f"{sum(sizes)} of {len(self.messages)} messages are in {len(sizes)} patterns of {least} or more"

    def listing(self, least: int) -> Iterator[str]:
        for label in self._labels(least):
            new = ", new" if 0 < self.known <= label else ""
            yield f"#{label + 1} ({len(self.members[label])}{new})  {clean_line(str(self.miner.patterns_[label]))}\n"
            if self.miner.patterns_[label].slots:
                yield from (f"    {self._marked(message, label)}\n" for message in self.members[label][:EXAMPLES])

    def match(self, message: str) -> Iterator[str]:
        (label,) = self.miner.predict([message])
        if label < 0:
            raise Refusal("The message fits no pattern.")
        yield f"#{label + 1}  {clean_line(str(self.miner.patterns_[label]))}\n    {self._marked(message, label)}\n"

    def csv(self, least: int) -> Iterator[str]:
        labels = self._labels(least)
        width = max((len(self.miner.patterns_[label].slots) for label in labels), default=0)
        header = ["pattern", "wording", "message", *(f"value {slot + 1}" for slot in range(width))]
        rows = (
            [str(label + 1), str(self.miner.patterns_[label]), message, *(self.miner.values(message, label) or ())]
            for label in labels
            for message in self.members[label]
        )
        return csv_lines(row + [""] * (len(header) - len(row)) for row in chain([header], rows))

    def _labels(self, least: int) -> list[int]:
        labels = (label for label, members in self.members.items() if len(members) >= least)
        return sorted(labels, key=lambda label: -len(self.members[label]))

    def _marked(self, message: str, label: int) -> str:
        for start, end in reversed(self.miner.spans(message, label) or ()):
            message = f"{message[:start]}‹{message[start:end]}›{message[end:]}"
        return clean_line(message)
