"""Bytes to text."""

from collections.abc import Sequence

from charset_normalizer import from_bytes

ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251", "koi8_r", "cp1252")


def decode(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str | None:
    """None if the bytes are not text. A "charset=" inside an article says nothing about the file, so it is ignored."""
    best = from_bytes(data, cp_isolation=list(encodings), preemptive_behaviour=False).best()
    return None if best is None else str(best)
