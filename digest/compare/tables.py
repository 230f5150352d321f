"""A finished comparison as tables, for the page, the command and the CSV."""

import csv
from dataclasses import dataclass
from io import StringIO
from statistics import fmean
from typing import Any

from django.utils.translation import gettext as _

from digest.models import Comparison, Outcome
from digest.strips import Band, bands_of, colours_for, largest_first
from digest.tables import Cell, Table

DETECTOR_MEASURES = ("precision", "recall", "f1", "seconds")


@dataclass(frozen=True)
class Figure:
    outcome: Outcome
    bands: list[Band]


def tables_of(comparison: Comparison) -> list[Table]:
    return [_detector_table(comparison)] if comparison.of_copies else _order_tables(comparison)


def _detector_table(comparison: Comparison) -> Table:
    columns = dict(zip(DETECTOR_MEASURES, (_("Precision"), _("Recall"), "F1", _("Seconds")), strict=True))
    best = max(fmean(scores["f1"]) for scores in comparison.detections.values())
    rows = []
    for method, name in zip(comparison.methods, comparison.method_names, strict=True):
        scores = comparison.detections[method]
        is_best = fmean(scores["f1"]) == best > 0
        rows.append((name, [Cell(scores[key], best=is_best and key == "f1", fixed=True) for key in columns]))
    return Table(_("Detectors of copies"), list(columns.values()), rows)


def _order_tables(comparison: Comparison) -> list[Table]:
    found = {(row.method, row.similarity): row for row in comparison.outcomes.defer("classes", "heat_map")}
    similarities = comparison.similarities

    def table(title: str, field: str, baseline: str, figures: list[list[float]], timed: bool = False) -> Table:
        best = None if timed else max(fmean(getattr(outcome, field)) for outcome in found.values())
        rows = []
        for method, name in zip(comparison.methods, comparison.method_names, strict=True):
            outcomes = [(getattr(found[method, model], field), found[method, model].pk) for model in similarities]
            rows.append((name, [Cell(row, pk, fmean(row) == best, timed) for row, pk in outcomes]))
        rows.append((baseline, [Cell(row, fixed=timed) for row in figures]))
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
    colours = colours_for(largest_first(outcomes[0].classes if outcomes else []))
    return [Figure(outcome, bands_of(outcome.classes, colours)) for outcome in outcomes]


def as_csv(comparison: Comparison) -> str:
    """A row per method and model, and one for chance. It holds no text of the user's."""
    rows: list[tuple[Any, ...]]
    if comparison.of_copies:
        names, measures = ["detector"], list(DETECTOR_MEASURES)
        rows = [(name, *map(comparison.detections[name].get, measures)) for name in comparison.methods]
    else:
        names, measures = ["method", "similarity"], ["dispersion", "agreement", "seconds"]
        rows = [*comparison.outcomes.order_by("id").values_list(*names, "dispersions", "agreements", "seconds")]
        rows.append(("chance", "", comparison.chance_dispersions, comparison.chance_agreements, []))
    content = StringIO()
    writer = csv.writer(content, lineterminator="\n")
    writer.writerow([*names, "texts", "draws", *(name + suffix for name in measures for suffix in ("", "_spread"))])
    for row in rows:
        cells = map(Cell, row[len(names) :])
        values = [value for cell in cells for value in ((cell.mean, cell.spread) if cell.figures else (None, None))]
        figures = ["" if value is None else f"{value:.6f}" for value in values]
        writer.writerow([*row[: len(names)], comparison.size, comparison.draws, *figures])
    return content.getvalue()
