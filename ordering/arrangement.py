"""From raw texts to a reading order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ordering.arrays import Flags, Floats, Integers, best_of_each, number_by_appearance, number_runs
from ordering.choices import AUTO, LEXICAL
from ordering.inputs import (
    checked_choices,
    checked_embeddings,
    checked_texts,
    checked_titles,
    checked_weights,
    distinct_sorted,
)
from ordering.methods import METHODS
from ordering.segments import unlinked_parts
from ordering.similarity.models import Lexical, build_model
from ordering.stories import find_leads, find_stories
from ordering.themes import find_themes, name_themes


@dataclass(frozen=True)
class Arrangement:
    """`order` is a permutation. `stories` and `themes` hold a number per text, counted from 0 in reading order."""

    order: list[int]
    stories: list[int]
    themes: list[int]
    theme_names: list[str]
    leads: list[int]  # the most informative text of each story

    @classmethod
    def of(
        cls, order: Integers, stories: Integers, themes: Integers, theme_names: Sequence[str], is_lead: Flags
    ) -> "Arrangement":
        """From groups that are numbered in any way."""
        place, runs = np.argsort(order), number_by_appearance(stories[order])
        return cls(
            order.tolist(),
            runs[place].tolist(),
            number_by_appearance(themes[order])[place].tolist(),
            [theme_names[theme] for theme in dict.fromkeys(themes[order].tolist())],
            order[best_of_each(runs, is_lead[order].astype(float))].tolist(),
        )


def arrange(
    texts: Iterable[str],
    titles: Iterable[str | None] | None = None,
    method: str = AUTO,
    similarity: str = LEXICAL,
    seed: int = 0,
    *,
    weights: ArrayLike | None = None,
    embeddings: ArrayLike | None = None,
) -> Arrangement:
    """Order texts so that related ones stand together. Stories and themes are runs of the order.

    `weights` says how much each text counts when `auto` picks the end to open with; the default is 1.
    `embeddings` spares the semantic model its work: pass what `embed` returned for these texts.
    """
    bodies = checked_texts(texts)
    headlines = checked_titles(titles, len(bodies))
    method, similarity = checked_choices(method, similarity, len(bodies))
    weight, points = checked_weights(weights, len(bodies)), checked_embeddings(embeddings, len(bodies))
    if not bodies:
        return Arrangement([], [], [], [], [])
    if method == AUTO:
        kept, stand_ins = distinct_sorted(bodies, headlines)
    else:  # the paper's methods start from the first text as given
        kept, stand_ins = list(range(len(bodies))), np.arange(len(bodies))
    model = build_model(similarity, bodies, headlines, points, kept)
    return arrange_model(model, stand_ins, method, seed, weight)


def arrange_model(model: Lexical, stand_ins: Integers, method: str, seed: int, weights: Floats) -> Arrangement:
    """`stand_ins` says which of the model's texts stands for each given one."""
    order = METHODS[method](model, seed)
    stories = find_stories(model.events, order)
    themes = find_themes(model.closest, stories)
    weights = np.bincount(stand_ins, weights).astype(float)
    leads = find_leads(model.events, model.terms, model.vectors, stories, weights)
    # The paper's methods keep exactly the order that they found.
    if method == AUTO:
        order = _weightier_end_first(model, order, stories, themes, weights)
        order = order[np.lexsort((leads[stories[order]] != order, number_runs(stories[order])))]
    names = name_themes(model.terms, model.vectors, leads, themes)
    order = np.argsort(np.argsort(order)[stand_ins], kind="stable")
    is_lead = leads[stories[stand_ins]] == stand_ins
    return Arrangement.of(order, stories[stand_ins], themes[stand_ins], names, is_lead)


def _weightier_end_first(
    model: Lexical, order: Integers, stories: Integers, themes: Integers, weights: Floats
) -> Integers:
    """A text weighs what its story does. Parts with no link between them are turned and ranked one by one."""
    parts = unlinked_parts(model.graph, order)
    # Among stories of equal weight, the larger theme decides.
    weight = (np.bincount(stories, weights)[stories] + np.bincount(themes, weights)[themes] / weights.sum() / 2)[order]
    place, sizes = np.arange(len(order)), np.bincount(parts)
    offset = place - (np.bincount(parts, place) / sizes)[parts]
    turned = np.bincount(parts, weight * offset) > 1e-9
    heaviest = np.maximum.reduceat(weight, np.cumsum(sizes) - sizes)
    return order[np.lexsort((np.where(turned[parts], -place, place), parts, -heaviest[parts]))]
