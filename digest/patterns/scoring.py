"""The paper's measures of each method and ranking, as tables for the page and the command."""

import random
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from digest.tables import Cell, Table

MOST_SCORED = 10_000  # messages, as in the paper's first experiment
METHODS = {
    "auto": gettext_lazy("Auto"),
    "fp-tree": gettext_lazy("FP-tree"),
    "ward": gettext_lazy("Ward"),
    "fp-tree+ward": gettext_lazy("FP-tree, then Ward"),
}
STOPS = {
    "": "",
    "distance": gettext_lazy("up to a distance"),
    "jump": gettext_lazy("up to a jump"),
    "clusters": gettext_lazy("down to a count"),
}
RANKINGS = {
    "auto": gettext_lazy("Auto"),
    "shared-words": gettext_lazy("Shared words"),
    "closeness": gettext_lazy("Closeness"),
    "alignment": gettext_lazy("Alignment"),
    "closeness+alignment": gettext_lazy("Closeness, then alignment"),
}


def scores_of(messages: list[str], classes: list[str]) -> dict[str, Any]:
    from ordering.patterns.evaluation import score_methods, score_rankings

    drawn = sorted(random.Random(0).sample(range(len(messages)), min(len(messages), MOST_SCORED)))
    if len(drawn) < 2:
        return {}
    sample = [messages[at] for at in drawn], [classes[at] for at in drawn]
    return {"messages": len(drawn), "methods": list(score_methods(*sample)), "rankings": list(score_rankings(*sample))}


def score_tables(scores: dict[str, Any] | None) -> list[Table]:
    if not scores:
        return []
    methods = [
        (f"{METHODS[method]} {STOPS[stop]}".strip(), _cells(figures)) for method, stop, *figures in scores["methods"]
    ]
    rankings = [(str(RANKINGS[ranking]), _cells(figures)) for ranking, *figures in scores["rankings"]]
    tables = [
        Table(_("Finding patterns"), [_("Precision"), _("Recall"), "F", _("Seconds")], methods),
        Table(_("Matching messages"), [_("Accuracy"), _("Candidates checked"), _("Seconds")], rankings),
    ]
    return [table for table in tables if table.rows]


def _cells(figures: list[float]) -> list[Cell]:
    return [Cell([figure], fixed=True) for figure in figures]
