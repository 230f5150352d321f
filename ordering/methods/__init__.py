"""The registry of ordering methods."""

from collections.abc import Callable
from typing import TypeAlias

from scipy.sparse import csr_array

from ordering.arrays import Integers
from ordering.methods import auto

# The texts' graph, their stories and a seed -> the stories in reading order, and a theme number per story.
Method: TypeAlias = Callable[[csr_array, Integers, int], tuple[Integers, Integers]]

METHODS: dict[str, Method] = {"auto": auto.order_stories}
