"""Checks made once, at the library's edge."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ordering.choices import METHOD_NAMES, MODEL_NAMES, MOST_TEXTS_IN_MATRIX, can_order


def checked_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        raise TypeError("expected a list of texts, got one string")
    listed = list(texts)
    for index, text in enumerate(listed):
        if not isinstance(text, str):
            raise TypeError(f"item {index} is {type(text).__name__}, not a string")
    return listed


def checked_titles(titles: Iterable[str | None] | None, count: int) -> list[str]:
    if titles is None:
        return [""] * count
    listed = checked_texts(titles if isinstance(titles, str) else ("" if title is None else title for title in titles))
    if len(listed) != count:
        raise ValueError(f"got {len(listed)} titles for {count} texts")
    return listed


def checked_choices(method: str, similarity: str, count: int) -> tuple[str, str]:
    """The paper writes these names in capitals, so their case does not matter."""
    for kind, name, known in (("method", method, METHOD_NAMES), ("similarity", similarity, MODEL_NAMES)):
        if str(name).lower() not in known:
            raise ValueError(f"unknown {kind} {name!r}; choose from: {', '.join(known)}")
    if not can_order(count, method.lower(), similarity.lower()):
        raise ValueError(f"{method} on {similarity} takes at most {MOST_TEXTS_IN_MATRIX} texts, not {count}")
    return method.lower(), similarity.lower()


def checked_weights(weights: ArrayLike | None, count: int) -> NDArray[np.float64]:
    checked = np.ones(count) if weights is None else np.asarray(weights, np.float64)
    if checked.shape != (count,) or not (np.isfinite(checked) & (checked > 0)).all():
        raise ValueError(f"weights must be {count} positive numbers, one per text")
    return checked


def checked_embeddings(embeddings: ArrayLike | None, count: int) -> NDArray[np.float32] | None:
    if embeddings is None or not count:
        return None
    checked = np.asarray(embeddings, np.float32)
    if checked.ndim != 2 or len(checked) != count or not np.isfinite(checked).all():
        raise ValueError(f"embeddings must be {count} rows of finite numbers, one per text")
    return checked


def distinct_sorted(texts: list[str], titles: list[str]) -> tuple[list[int], NDArray[np.int64]]:
    """The indexes of the distinct texts, and each text's place among them. Blank texts all count as distinct.

    They are sorted, so the order of arrival cannot settle a tie.
    """
    ranked = sorted(range(len(texts)), key=texts.__getitem__)
    ranked.sort(key=titles.__getitem__)
    kept: list[int] = []
    places = [0] * len(texts)
    for index in ranked:
        same = kept and titles[index] == titles[kept[-1]] and texts[index] == texts[kept[-1]]
        if not (same and (titles[index].strip() or texts[index].strip())):
            kept.append(index)
        places[index] = len(kept) - 1
    return kept, np.array(places, np.int64)
