"""A finished comparison as tables, for the page, the command and the CSV."""

import csv
from dataclasses import dataclass
from io import StringIO
from statistics import fmean, stdev

from django.utils.translation import gettext as _

from digest.models import Comparison, Outcome
from digest.strips import Band, bands_of, colours_for, largest_first
from digest.typography import significant


@dataclass(frozen=True)
class Cell:
    figures: list[float]  # one per draw
    outcome_id: int | None = None
    best: bool = False
    timed: bool = False  # printed to the millisecond

    @property
    def mean(self) -> float:
        return fmean(self.figures)

    @property
    def spread(self) -> float | None:
        """The standard deviation, which one draw does not have."""
        return stdev(self.figures) if len(self.figures) > 1 else None

    def __str__(self) -> str:
        figures = [self.mean] if self.spread is None else [self.mean, self.spread]
        return " ± ".join(significant(figure, like=1 if self.timed else self.mean) for figure in figures)


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[tuple[str, list[Cell]]]  # the last is a baseline, not a method


@dataclass(frozen=True)
class Figure:
    outcome: Outcome
    dispersion: float
    bands: list[Band]


def tables_of(comparison: Comparison) -> list[Table]:
    found = {(row.method, row.similarity): row for row in comparison.outcomes.defer("classes", "heat_map")}
    similarities = comparison.similarities

    def table(title: str, field: str, baseline: str, figures: list[list[float]], timed: bool = False) -> Table:
        best = None if timed else max(fmean(getattr(outcome, field)) for outcome in found.values())
        rows = []
        for method, name in zip(comparison.methods, comparison.method_names, strict=True):
            outcomes = [(getattr(found[method, model], field), found[method, model].pk) for model in similarities]
            rows.append((name, [Cell(row, pk, fmean(row) == best, timed) for row, pk in outcomes]))
        rows.append((baseline, [Cell(row, timed=timed) for row in figures]))
        return Table(title, comparison.similarity_names, rows)

    matrices = [comparison.matrix_seconds[model] for model in similarities]
    return [
        table(_("Normalized dispersion"), "dispersions", _("Chance"), [comparison.chance_dispersions] * len(matrices)),
        table(_("Neighbour agreement"), "agreements", _("Chance"), [comparison.chance_agreements] * len(matrices)),
        table(_("Seconds"), "seconds", _("Similarity matrix"), matrices, timed=True),
    ]


def figures_of(comparison: Comparison) -> list[Figure]:
    """The first draw's orders, best first."""
    outcomes = sorted(comparison.outcomes.defer("heat_map").order_by("id"), key=lambda row: -row.dispersions[0])
    colours = colours_for(largest_first(outcomes[0].classes))
    return [Figure(outcome, outcome.dispersions[0], bands_of(outcome.classes, colours)) for outcome in outcomes]


def as_text(comparison: Comparison) -> str:
    blocks = []
    for table in tables_of(comparison):
        lines = [[table.title, *table.columns], *([name, *map(str, cells)] for name, cells in table.rows)]
        widths = [max(map(len, column)) + 3 for column in zip(*lines, strict=True)]
        blocks.append("\n".join("".join(map(str.ljust, line, widths)).rstrip() for line in lines))
    return "\n\n".join(blocks)


def as_csv(comparison: Comparison) -> str:
    """A row per method and model, and one for chance. It holds no text of the user's."""
    content = StringIO()
    writer = csv.writer(content, lineterminator="\n")
    measures = [f"{name}{suffix}" for name in ("dispersion", "agreement", "seconds") for suffix in ("", "_spread")]
    writer.writerow(["method", "similarity", "texts", "draws", *measures])
    rows = [
        *comparison.outcomes.order_by("id").values_list("method", "similarity", "dispersions", "agreements", "seconds"),
        ("chance", "", comparison.chance_dispersions, comparison.chance_agreements, []),
    ]
    for method, similarity, *lists in rows:
        values = [value for row in lists for value in ((Cell(row).mean, Cell(row).spread) if row else (None, None))]
        figures = ["" if value is None else f"{value:.6f}" for value in values]
        writer.writerow([method, similarity, comparison.size, comparison.draws, *figures])
    return content.getvalue()
