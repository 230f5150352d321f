import pytest
from hypothesis import given

from ordering import Arrangement, arrange, place_late
from tests.events import ENGLISH, RUSSIAN
from tests.ordering.checks import TEXTS, arrange_reports, assert_whole, events_by_story


def placed(early, late):
    reports = early + late
    result = place_late(arrange_reports(early), [text for _, _, text in reports], [title for _, title, _ in reports])
    return events_by_story(reports, result)


@given(TEXTS, TEXTS)
def test_late_texts_move_and_regroup_nothing(early, late):
    before = arrange(early, method="ppp")
    after = place_late(before, early + late)
    assert_whole(after, len(early + late))
    assert [index for index in after.order if index < len(early)] == before.order
    for old, new in ((before.stories, after.stories), (before.themes, after.themes)):
        assert len(set(zip(old, new, strict=False))) == len(set(old)) == len(set(new[: len(old)]))
    assert [after.theme_names[theme] for theme in after.themes[: len(early)]] == [
        before.theme_names[theme] for theme in before.themes
    ]


def test_a_follow_up_joins_its_story_and_a_look_alike_stands_beside_it():
    riga, gdansk, follow_up, *others = ENGLISH
    stories = placed([riga, *others], [gdansk, follow_up])
    assert stories[stories.index(["riga", "riga"]) + 1] == ["gdansk"]


def test_a_new_story_with_no_kin_goes_to_the_end_in_one_piece():
    early = [report for report in ENGLISH if report[0] != "bank"]
    first, second = (report for report in ENGLISH if report[0] == "bank")
    assert placed(early, [first, RUSSIAN[3], second])[-2:] == [["bank", "bank"], ["bridge"]]


def test_the_earlier_texts_must_come_too():
    with pytest.raises(ValueError, match="give the 2 texts"):
        place_late(arrange(["port", "bank"]), ["late"])


def test_an_edited_arrangement_may_have_gaps_in_its_story_numbers_but_not_in_its_stories():
    texts = [
        "Storm closes the port",
        "The bank raised its rate",
        "Port closed by storms",
        "Storms keep the port closed",
    ]
    assert place_late(Arrangement([1, 0, 2], [5, 9, 5], [0, 1, 0], ["a", "b"], [1, 2]), texts) == Arrangement(
        [1, 0, 2, 3], [1, 0, 1, 1], [1, 0, 1, 1], ["b", "a"], [1, 2]
    )
    with pytest.raises(ValueError, match="one run"):
        place_late(Arrangement([0, 1, 2], [5, 9, 5], [0, 1, 0], ["a", "b"], []), texts)
    with pytest.raises(ValueError, match="theme_names"):
        place_late(Arrangement([1, 0, 2], [5, 9, 5], [0, 1, 0], [], []), texts)
