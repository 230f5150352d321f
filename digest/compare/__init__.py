"""Scoring ordering methods against a corpus's gold classes."""

from digest.compare.running import run_comparison
from digest.compare.starting import start_comparison, usual_size, why_not_comparable
from digest.compare.tables import as_csv, figures_of, tables_of

__all__ = [
    "as_csv",
    "figures_of",
    "run_comparison",
    "start_comparison",
    "tables_of",
    "usual_size",
    "why_not_comparable",
]
