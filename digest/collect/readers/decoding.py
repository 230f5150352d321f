"""Bytes to text."""

from collections.abc import Sequence

import chardet

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "koi8-r", "cp1252")
# Below this the text would be gibberish, as when two encodings are mixed in one file.
LEAST_CONFIDENCE = 0.01


def decode(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str | None:
    """None if the bytes are not text. Not charset-normalizer, which at times takes valid UTF-8 for cp1251."""
    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1, no_match_encoding=None)
    return (
        data.decode(found["encoding"], "replace")
        if found["encoding"] and found["confidence"] >= LEAST_CONFIDENCE
        else None
    )
