"""Texts as multilingual embeddings. This needs the extra `semantic`."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from ordering.arrays import Floats
from ordering.choices import EMBEDDING_MODEL, Unavailable, install_command, semantic_is_installed
from ordering.inputs import checked_texts, checked_titles

BATCH = 32
LONGEST_OPENING = 1500  # characters; the model reads only 128 tokens
# Its tokenizer cannot serve two threads, and one batch already uses every core.
_in_use = threading.Lock()


def embed(texts: Iterable[str], titles: Iterable[str | None] | None = None) -> Floats:
    """A unit vector per text, or zeros for a blank one. The first use downloads the model."""
    bodies = checked_texts(texts)
    batches = embed_in_batches(bodies, checked_titles(titles, len(bodies)))
    vectors = {index: vector for batch in batches for index, vector in batch.items()}
    return np.array([vectors[index] for index in range(len(bodies))], np.float32)


def embed_in_batches(texts: Sequence[str], titles: Sequence[str]) -> Iterator[dict[int, Floats]]:
    """The same a few at a time, by index, so that they can be stored as they come."""
    if texts and not semantic_is_installed():
        raise Unavailable(f"Semantic similarity needs an extra. In Svodka's folder, run: {install_command()}")
    openings = [f"{title}\n{text}".strip()[:LONGEST_OPENING] for title, text in zip(titles, texts, strict=True)]
    # Texts of one length need no padding. A fixed order also keeps rounding independent of the order of arrival.
    ranked = sorted(range(len(openings)), key=lambda index: (len(openings[index]), openings[index]))
    for start in range(0, len(ranked), BATCH):
        batch = ranked[start : start + BATCH]
        readable = [openings[index].encode(errors="replace").decode() for index in batch]
        with _in_use:
            vectors = _model().encode(readable, batch_size=BATCH, normalize_embeddings=True, show_progress_bar=False)
        yield {index: vector * bool(openings[index]) for index, vector in zip(batch, vectors, strict=True)}


@cache
def _model() -> Any:
    from sentence_transformers import SentenceTransformer

    try:
        return SentenceTransformer(EMBEDDING_MODEL)
    except OSError as error:
        raise Unavailable(f"{EMBEDDING_MODEL}: {error}") from error
