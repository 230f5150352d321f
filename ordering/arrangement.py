"""From raw texts to a reading order."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ordering.arrays import Integers, number_by_appearance
from ordering.inputs import checked_texts, checked_titles
from ordering.methods import METHODS
from ordering.similarity.neighbours import nearest_neighbours, undirected
from ordering.similarity.tfidf import tfidf
from ordering.stories import centrality, find_stories

MODELS = {"lexical": tfidf}
NEIGHBOURS = 20


@dataclass(frozen=True)
class Arrangement:
    """`order` is a permutation. `stories` and `themes` hold a number per text, counted from 0 in reading order."""

    order: list[int]
    stories: list[int]
    themes: list[int]


def arrange(
    texts: Iterable[str],
    titles: Iterable[str | None] | None = None,
    method: str = "auto",
    similarity: str = "lexical",
    seed: int = 0,
) -> Arrangement:
    """Order texts so that related ones stand together. A story is contiguous and opens with its most central text."""
    if method not in METHODS:
        raise ValueError(f"unknown method {method!r}; choose from: {', '.join(METHODS)}")
    if similarity not in MODELS:
        raise ValueError(f"unknown similarity {similarity!r}; choose from: {', '.join(MODELS)}")
    bodies = checked_texts(texts)
    headlines = checked_titles(titles, len(bodies))
    if not bodies:
        return Arrangement([], [], [])

    graph = undirected(nearest_neighbours(MODELS[similarity](bodies, headlines), NEIGHBOURS))
    stories = find_stories(graph)
    story_order, story_themes = METHODS[method](graph, stories, seed)
    lengths = np.array([len(body) for body in bodies])
    order = np.lexsort((-lengths, -centrality(graph, stories).round(4), np.argsort(story_order)[stories]))
    return Arrangement(order.tolist(), _renumbered(stories, order), _renumbered(story_themes[stories], order))


def _renumbered(groups: Integers, order: Integers) -> list[int]:
    return list(number_by_appearance(groups[order])[np.argsort(order)].tolist())
