"""The decorator for loops that are too slow in Python."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Loop = TypeVar("Loop", bound=Callable[..., Any])


def compiled(loop: Loop) -> Loop:
    """Compile on first use and keep the result on disk.

    The cache notices changes to the loop's own file only, so a loop must use no loop or constant from another.
    """
    return cast(Loop, numba.njit(loop, cache=True, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy"))
