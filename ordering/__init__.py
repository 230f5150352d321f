"""Text algorithms for digests: strings in, orders and groups out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ordering.arrangement import Arrangement, arrange
    from ordering.duplicates import find_duplicates
    from ordering.patterns.miner import PatternMiner
    from ordering.placing import place_late
    from ordering.repeats import Repeat, find_repeats
    from ordering.scores import chance_agreement, chance_dispersion, neighbour_agreement, normalized_dispersion
    from ordering.similarity.embeddings import embed

__all__ = [
    "Arrangement",
    "PatternMiner",
    "Repeat",
    "arrange",
    "chance_agreement",
    "chance_dispersion",
    "embed",
    "find_duplicates",
    "find_repeats",
    "neighbour_agreement",
    "normalized_dispersion",
    "place_late",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, lightest first: scipy and numba would add a second to every command.
    if name in __all__:
        for module in (
            "scores",
            "repeats",
            "duplicates",
            "similarity.embeddings",
            "patterns.miner",
            "arrangement",
            "placing",
        ):
            if found := getattr(import_module(f"ordering.{module}"), name, None):
                return found
    raise AttributeError(f"module 'ordering' has no attribute {name!r}")
