from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ordering
from ordering import arrange, chance_dispersion, neighbour_agreement, normalized_dispersion
from tests.samples import DEMO

WORDS = ["port", "storm", "ship", "bank", "rate", "мост", "ёлка", "the", "7", "!"]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join), max_size=40)


@given(TEXTS)
def test_the_order_is_a_permutation_with_stories_and_themes_in_one_piece(texts):
    result = arrange(texts)
    assert sorted(result.order) == list(range(len(texts)))
    for groups in (result.stories, result.themes):
        runs = [number for number, _ in groupby(groups[index] for index in result.order)]
        assert runs == list(range(len(set(groups))))


@pytest.mark.parametrize(
    ("texts", "stories"),
    [([], 0), (["one"], 1), (["", ""], 2), (["same words"] * 60, 1), (["port", "bank", "мост"], 3)],
)
def test_degenerate_input(texts, stories):
    assert len(set(arrange(texts).stories)) == stories


def test_related_texts_stand_together():
    result = arrange([row["text"] for row in DEMO], titles=[row["title"] for row in DEMO])
    classes = [DEMO[index]["label"] for index in result.order]
    assert neighbour_agreement(classes) > 0.9
    assert normalized_dispersion(classes) > 20 * chance_dispersion(classes)


def test_inflection_and_yo_do_not_part_a_story():
    stories = arrange(["Ёлки подорожали", "Мост закрыли", "Елка подорожала"]).stories
    assert stories[0] == stories[2] != stories[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"texts": "one"}, "list of texts"),
        ({"texts": ["a", None]}, "item 1"),
        ({"texts": ["a"], "titles": []}, "0 titles for 1"),
        ({"texts": ["a"], "method": "magic"}, "choose from: auto"),
        ({"texts": ["a"], "similarity": "magic"}, "choose from: lexical"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        arrange(**arguments)


def test_every_public_name_loads():
    assert [getattr(ordering, name).__name__ for name in ordering.__all__] == ordering.__all__
