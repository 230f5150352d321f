"""Printing scores."""

from math import floor, log10

from django.utils.formats import number_format


def significant(value: float, like: float | None = None) -> str:
    """Three significant figures, or as many decimals as `like` gets. A chance level can be far below 0.001."""
    scale = value if like is None else like
    return number_format(f"{value:.{max(3, 2 - floor(log10(scale))) if scale else 3}f}")
