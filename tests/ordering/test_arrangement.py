import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ordering
from ordering import arrange, chance_dispersion, neighbour_agreement, normalized_dispersion
from ordering.choices import METHOD_NAMES
from tests.events import ENGLISH, GDANSK, RIGA, RUSSIAN
from tests.ordering.checks import TEXTS, arrange_reports, assert_whole, events_by_story
from tests.samples import DEMO

REPORTS = [(row["label"], row["title"], row["text"]) for row in DEMO]


@given(TEXTS)
def test_the_order_is_a_permutation_with_stories_and_themes_in_one_piece(texts):
    assert_whole(arrange(texts), len(texts))


@given(TEXTS, st.sampled_from(METHOD_NAMES), st.sampled_from(["lexical", "tfidf", "kgramm", "combined"]))
def test_so_it_is_for_every_method_and_model(texts, method, similarity):
    assert_whole(arrange(texts, method=method, similarity=similarity), len(texts))


@pytest.mark.parametrize("similarity", ["lexical", "tfidf", "kgramm", "combined"])
@pytest.mark.parametrize("texts", [["one"], ["", ""], ["port", "bank"], ["", "", ""], ["the same"] * 4])
def test_every_method_takes_degenerate_input(texts, similarity):
    for method in METHOD_NAMES:
        assert_whole(arrange(texts, method=method, similarity=similarity), len(texts))


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_arrival_and_the_seed_do_not_matter(seed):
    def read(reports, result):
        return [(reports[index], result.stories[index], result.themes[index]) for index in result.order]

    shuffled = random.Random(seed).sample(REPORTS, len(REPORTS))
    assert read(shuffled, arrange_reports(shuffled, seed=seed)) == read(REPORTS, arrange_reports(REPORTS))


@pytest.mark.parametrize(
    ("texts", "stories"),
    [([], 0), (["one"], 1), (["", " "], 2), (["same words"] * 5000, 1), (["port", "bank", "мост"], 3)],
)
def test_degenerate_input(texts, stories):
    result = arrange(texts)
    assert_whole(result, len(texts))
    assert len(set(result.stories)) == len(set(result.themes)) == stories


def test_one_very_long_text_swallows_no_story():
    everything = ("all", "", " ".join(text for _, _, text in REPORTS) * 30)
    stories = events_by_story([*ENGLISH, everything], arrange_reports([*ENGLISH, everything]))
    assert ["all"] in stories
    assert ["bank", "bank"] in stories


def test_related_texts_stand_together():
    classes = [REPORTS[index][0] for index in arrange_reports(REPORTS).order]
    assert neighbour_agreement(classes) > 0.97
    assert normalized_dispersion(classes) > 100 * chance_dispersion(classes)


def test_look_alike_events_are_neighbours_but_not_one_story():
    stories = events_by_story(ENGLISH, arrange_reports(ENGLISH))
    assert sorted(stories) == [["bank", "bank"], ["cup"], ["flu"], ["gdansk"], ["riga", "riga"]]
    assert abs(stories.index(["gdansk"]) - stories.index(["riga", "riga"])) == 1
    assert len(set(arrange_reports([RIGA, GDANSK]).stories)) == 2


def test_notices_of_different_companies_share_a_theme_but_no_story():
    result = arrange_reports(REPORTS)
    notices = [index for index, report in enumerate(REPORTS) if report[0] == "dividends"]
    assert len({result.stories[index] for index in notices}) == len(notices) == 8
    (theme,) = {result.themes[index] for index in notices}
    assert "dividend" in result.theme_names[theme].split(", ")


@pytest.mark.parametrize(
    ("titles", "texts"),
    [
        (("Storm shuts port - Ledger", "Storm shuts port - Herald"), (RIGA[2],) * 2),
        (("Central Bank Hikes Rate", "Central Bank Tightens Rate"), (ENGLISH[3][2],) * 2),
        (("", ""), ("Wildfire forces evacuation of mountain villages", "Blaze forces evacuation of mountain villages")),
        (("", ""), ("Вчера Иран подписал соглашение о газе", "Вчера в Иране подписано соглашение о газе")),
        (("", ""), ("Вчера Китай подписал соглашение о газе", "Вчера в Китае подписано соглашение о газе")),
    ],
)
def test_an_outlet_a_capital_or_a_case_ending_makes_no_look_alike(titles, texts):
    assert arrange(texts, titles).stories == [0, 0]


@pytest.mark.parametrize(
    ("titles", "texts"),
    [
        (("Storm shuts port",) * 2, (RIGA[2], GDANSK[2])),
        (("", ""), ("Wildfires spread across the US this week", "Wildfires spread across Canada this week")),
        (
            ("ALDER CORP SETS PAYOUT", "BIRCH CORP SETS PAYOUT"),
            ("Qtly div 10 cts vs 9 cts Pay May 15 Record May 1",) * 2,
        ),
        (("", ""), ("Talks open in Paris on trade", "Футболисты приехали в Перу")),
        (("", ""), ("Protests spread across Chile", "Выставка открылась в Сеуле")),
    ],
)
def test_another_name_makes_another_story(titles, texts):
    assert sorted(arrange(texts, titles).stories) == [0, 1]


def test_a_rubric_on_one_event_is_one_story():
    reports = [report for report in REPORTS if report[0] == "rail strike"]
    assert set(arrange_reports(reports).stories) == {0}


def test_a_new_figure_does_not_part_a_story():
    toll = "{} people died when a ferry sank off Kestmouth on Monday, the Norvane coastguard said."
    stories = arrange([toll.format(5), "The bank raised its rate.", toll.format(12)]).stories
    assert stories[0] == stories[2] != stories[1]


@pytest.mark.parametrize(
    "texts",
    [
        ["Ёлки подорожали", "Мост закрыли", "Елка подорожала"],
        ["Сильный шторм закры\u0301л порт", "Мост открыли", "Сильного штор\u00adма не выдержал закрытый порт"],
        ["La tempête ferme le port", "Une banque relève ses taux", "Le port fermé par la tempête"],
        ["风暴导致港口关闭", "央行提高利率", "港口因风暴关闭"],
        ["तूफ़ान से बंदरगाह बंद", "बैंक ने दर बढ़ाई", "बंदरगाह तूफ़ान के कारण बंद"],
    ],
)
def test_stories_are_found_in_other_forms_and_languages(texts):
    stories = arrange(texts).stories
    assert stories[0] == stories[2] != stories[1]


def test_a_name_meets_its_russian_spelling():
    result = arrange_reports([RIGA, RUSSIAN[3], RUSSIAN[0], ENGLISH[5]])
    assert result.themes[0] == result.themes[2] != result.themes[1]


def test_the_text_that_tells_most_of_its_story_leads_it():
    facts = [
        "A ferry sank off Kestmouth.",
        "Lifeboats saved the Kestmouth ferry crew.",
        "The Kestmouth ferry leaks oil.",
    ]
    assert arrange([*facts, " ".join(facts)]).order[0] == 3


@pytest.mark.parametrize("heavy", range(3))
def test_a_rubric_opens_with_its_weightiest_part(heavy):
    texts = ["Storm closes the port", "The bank raised its rate", "Мост закрыли"]
    assert arrange(texts, weights=[5 if index == heavy else 1 for index in range(3)]).order[0] == heavy


@pytest.mark.parametrize("heavy", range(2))
def test_a_linked_rubric_turns_its_weightier_end_to_the_top(heavy):
    reports = [RIGA, GDANSK]
    assert arrange_reports(reports + [reports[heavy]] * 2).stories[heavy] == 0


def test_themes_are_named_by_their_own_words_as_spelled():
    result = arrange_reports(REPORTS)
    names = {report[0]: result.theme_names[theme] for report, theme in zip(REPORTS, result.themes, strict=True)}
    assert "measles" in names["measles outbreak"]
    assert "Meridale" in names["airport expansion"]
    assert "мост" in names["ремонт моста"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"texts": "one"}, "list of texts"),
        ({"texts": ["a", None]}, "item 1"),
        ({"texts": ["a"], "titles": []}, "0 titles for 1"),
        ({"texts": ["a"], "titles": "a"}, "list of texts"),
        ({"texts": ["a"], "method": "magic"}, "choose from: auto"),
        ({"texts": ["a"], "similarity": "magic"}, "choose from: lexical"),
        ({"texts": ["a"], "weights": [0]}, "1 positive numbers"),
        ({"texts": ["a"], "embeddings": [[1], [2]]}, "1 rows"),
        ({"texts": ["a"] * 5001, "method": "HIER"}, "at most 5000 texts"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        arrange(**arguments)


def test_every_public_name_loads():
    assert [getattr(ordering, name).__name__ for name in ordering.__all__] == ordering.__all__


def test_a_new_process_compiles_nothing():
    arrange_reports(ENGLISH)
    script = """
from numba.core import event
from ordering import arrange
with event.install_recorder("numba:compile") as compiled:
    arrange(["Storm closes the port", "Port closed by storms", "Мост закрыли"])
print(len(compiled.buffer))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "0\n"
