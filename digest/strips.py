"""The class strip: an order drawn as a bar, coloured by gold class."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

# Okabe and Ito's colours, which colour-blind readers can tell apart, and three more.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#d9cb2e", "#6a4c93", "#8c6d46", "#8a939b")
GOLDEN_ANGLE = 137.5


@dataclass(frozen=True)
class Band:
    """One class in the strip. `runs` holds the start and length of each unbroken stretch of it."""

    label: str
    colour: str
    count: int
    runs: list[tuple[int, int]]

    @property
    def outline(self) -> str:
        """The runs as an SVG path, one unit to a text."""
        return "".join(f"M{start} 0h{length}v1H{start}z" for start, length in self.runs)


def colours_for(labels: Iterable[str]) -> dict[str, str]:
    return {
        label: PALETTE[index] if index < len(PALETTE) else f"hsl({round(index * GOLDEN_ANGLE) % 360} 55% 55%)"
        for index, label in enumerate(labels)
    }


def largest_first(classes: list[str]) -> dict[str, int]:
    return dict(sorted(Counter(classes).items(), key=lambda pair: (-pair[1], pair[0])))


def bands_of(classes: list[str], colours: dict[str, str]) -> list[Band]:
    runs, start = defaultdict(list), 0
    for label, run in groupby(classes):
        length = len(list(run))
        runs[label].append((start, length))
        start += length
    return [Band(label, colours[label], count, runs[label]) for label, count in largest_first(classes).items()]
