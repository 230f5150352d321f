"""Text algorithms for digests: strings in, orders and groups out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ordering.arrangement import Arrangement as Arrangement
    from ordering.arrangement import arrange as arrange
    from ordering.classification import classify as classify
    from ordering.duplicates import find_duplicates as find_duplicates
    from ordering.patterns.miner import PatternMiner as PatternMiner
    from ordering.placing import place_late as place_late
    from ordering.repeats import Repeat as Repeat
    from ordering.repeats import find_repeats as find_repeats
    from ordering.scores import chance_agreement as chance_agreement
    from ordering.scores import chance_dispersion as chance_dispersion
    from ordering.scores import neighbour_agreement as neighbour_agreement
    from ordering.scores import normalized_dispersion as normalized_dispersion
    from ordering.similarity.embeddings import embed as embed
    from ordering.suggestions import suggest_rubrics as suggest_rubrics

# Each is loaded on first use: scipy and numba would add a second to every command.
HOMES = {
    "arrangement": ("Arrangement", "arrange"),
    "classification": ("classify",),
    "duplicates": ("find_duplicates",),
    "patterns.miner": ("PatternMiner",),
    "placing": ("place_late",),
    "repeats": ("Repeat", "find_repeats"),
    "scores": ("chance_agreement", "chance_dispersion", "neighbour_agreement", "normalized_dispersion"),
    "similarity.embeddings": ("embed",),
    "suggestions": ("suggest_rubrics",),
}
__all__ = [name for names in HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in HOMES.items():
        if name in names:
            return getattr(import_module(f"ordering.{module}"), name)
    raise AttributeError(f"module 'ordering' has no attribute {name!r}")
