"""Placing late texts into an order that must not change."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from ordering.arrangement import Arrangement, arrange_model
from ordering.arrays import Integers, best_of_each
from ordering.choices import AUTO, LEXICAL
from ordering.graphs import undirected
from ordering.inputs import checked_choices, checked_embeddings, checked_texts, checked_titles, distinct_sorted
from ordering.similarity.models import build_model

NOBODY = -1


def place_late(
    earlier: Arrangement,
    texts: Iterable[str],
    titles: Iterable[str | None] | None = None,
    similarity: str = LEXICAL,
    *,
    embeddings: ArrayLike | None = None,
) -> Arrangement:
    """`texts` are those of `earlier`, then the late ones. The earlier texts keep their order, stories and themes.

    A late text joins the end of the story that it tells. A new story follows its nearest kin, or else opens a new
    theme at the end.
    """
    bodies = checked_texts(texts)
    headlines, old = checked_titles(titles, len(bodies)), len(earlier.order)
    _check(earlier)
    if len(bodies) < old:
        raise ValueError(f"give the {old} texts of the earlier arrangement first, then the late ones")
    if len(bodies) == old:
        return earlier
    kept, stand_ins = distinct_sorted(bodies, headlines)
    _, similarity = checked_choices(AUTO, similarity, len(bodies))
    model = build_model(similarity, bodies, headlines, checked_embeddings(embeddings, len(bodies)), kept)
    # An arrangement made afresh says who belongs with whom. Its order is used only among the late texts.
    fresh = arrange_model(model, stand_ins, AUTO, 0, np.ones(len(bodies)))
    fresh_stories, fresh_themes = np.array(fresh.stories), np.array(fresh.themes)

    # Earlier stories and themes keep their numbers, and the fresh ones are numbered after them.
    stories = np.r_[np.unique(earlier.stories, return_inverse=True)[1], old + fresh_stories[old:]].astype(np.int64)
    themes = np.r_[earlier.themes, len(earlier.theme_names) + fresh_themes[old:]].astype(np.int64)
    graph = undirected(model.graph)
    in_story, in_theme = (_nearest_earlier(graph, stand_ins, old, groups) for groups in (fresh_stories, fresh_themes))
    kin = np.where(in_story != NOBODY, in_story, _agreed(in_theme, fresh_stories[old:]))
    stories[old:][in_story != NOBODY] = stories[in_story[in_story != NOBODY]]
    themes[old:][kin != NOBODY] = themes[kin[kin != NOBODY]]

    place = np.argsort(np.array(earlier.order, np.int64))
    story_ends = np.zeros(old + 1, np.int64)
    np.maximum.at(story_ends, stories[:old], place)
    after = np.where(kin != NOBODY, np.r_[story_ends[stories[:old]], old][kin], old)
    rank = np.argsort(fresh.order)[old:] + np.where(in_story != NOBODY, 1, 1 + len(bodies))
    order = np.lexsort((np.r_[np.zeros(old), rank], np.r_[place, after]))
    is_lead = np.isin(np.arange(len(bodies)), earlier.leads)
    return Arrangement.of(order, stories, themes, [*earlier.theme_names, *fresh.theme_names], is_lead)


def _check(earlier: Arrangement) -> None:
    size = len(earlier.order)
    if sorted(earlier.order) != list(range(size)) or not len(earlier.stories) == len(earlier.themes) == size:
        raise ValueError("the earlier order must be a permutation, with a story and a theme for each text")
    if not all(0 <= theme < len(earlier.theme_names) for theme in earlier.themes):
        raise ValueError("each earlier theme must index theme_names")
    if len(list(groupby(earlier.order, earlier.stories.__getitem__))) != len(set(earlier.stories)):
        raise ValueError("each earlier story must be one run of the order")


def _nearest_earlier(graph: csr_array, stand_ins: Integers, old: int, groups: Integers) -> Integers:
    """For each late text, the earlier one of its group that is most like it, or NOBODY if the group has none."""
    any_member = np.full(len(groups), NOBODY)
    any_member[groups[:old]] = np.arange(old)
    nearest = any_member[groups[old:]]
    earlier_twin = np.full(graph.shape[0], NOBODY)
    earlier_twin[stand_ins[:old]] = np.arange(old)
    links = graph[stand_ins[old:]].tocoo()
    others = earlier_twin[links.col]
    usable = np.flatnonzero((others != NOBODY) & (groups[others] == groups[old:][links.row]))
    best = usable[best_of_each(links.row[usable], links.data[usable])]
    nearest[links.row[best]] = others[best]
    twins = earlier_twin[stand_ins[old:]]
    return np.where(twins != NOBODY, twins, nearest)


def _agreed(choices: Integers, stories: Integers) -> Integers:
    """The texts of a new story go to one place: that of its first."""
    _, first, story = np.unique(stories, return_index=True, return_inverse=True)
    return np.asarray(choices[first][story])
