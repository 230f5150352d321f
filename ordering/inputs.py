"""Checks made once, at the library's edge."""

from collections.abc import Iterable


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
    listed = checked_texts(title or "" for title in titles)
    if len(listed) != count:
        raise ValueError(f"got {len(listed)} titles for {count} texts")
    return listed
