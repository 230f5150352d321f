from hashlib import blake2b
from typing import Any


def short_hash(*parts: object) -> int:
    """64 bits that fit a database's integer. They are stored, so the recipe must never change."""
    joined = "\x1f".join(map(str, parts)).encode(errors="replace")
    return int.from_bytes(blake2b(joined, digest_size=8).digest(), "big", signed=True)


def content_hash(document: Any) -> int:
    """Of all that a file says about it but its id, which the next export may number anew."""
    when = document.published.timestamp() if document.published else ""
    return short_hash(
        document.title, document.text, document.outlet, document.url, when, document.label, document.given_rubric
    )
