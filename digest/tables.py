"""Tables of measured figures, for pages and commands."""

from dataclasses import dataclass
from statistics import fmean, stdev

from digest.typography import significant


@dataclass(frozen=True)
class Cell:
    figures: list[float]  # one per draw
    outcome_id: int | None = None
    best: bool = False
    fixed: bool = False  # printed to three decimals, however small

    @property
    def mean(self) -> float:
        return fmean(self.figures)

    @property
    def spread(self) -> float | None:
        """The standard deviation, which one draw does not have."""
        return stdev(self.figures) if len(self.figures) > 1 else None

    def __str__(self) -> str:
        figures = [self.mean] if self.spread is None else [self.mean, self.spread]
        return " ± ".join(significant(figure, like=1 if self.fixed else self.mean) for figure in figures)


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[tuple[str, list[Cell]]]


def as_text(table: Table) -> str:
    lines = [[table.title, *table.columns], *([name, *map(str, cells)] for name, cells in table.rows)]
    widths = [max(map(len, column)) + 3 for column in zip(*lines, strict=True)]
    return "\n".join("".join(map(str.ljust, line, widths)).rstrip() for line in lines)
