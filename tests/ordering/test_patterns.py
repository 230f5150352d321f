import json
import random
import textwrap
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordering import PatternMiner
from ordering.choices import MINING_METHODS
from ordering.patterns import ward
from ordering.patterns.alignment import align, hashed
from ordering.patterns.evaluation import score_methods, score_rankings
from ordering.patterns.masking import Masker
from ordering.patterns.matching import RANKINGS
from tests.notices import CITIES, PEOPLE, codes, dividend, flights, purchases

MIXED = [*flights(30), *purchases(30), *codes(30), *map(dividend, range(30))]
CLASSES = [name for name in ("flight", "purchase", "code", "dividend") for _ in range(30)]
PIECES = [*"0179af:,.-/_ =x(Я\n", "ab12", "eth", "123", "May", " KB", "not", "http://", "com", "sent ", "paid "]
messages = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=12)


def found(texts, *arguments, **options):
    miner = PatternMiner(*arguments, **options).fit(texts)
    return {str(miner.patterns_[label]): count for label, count in Counter(miner.labels_).items()}


def test_each_wording_gets_one_pattern():
    assert found(MIXED) == {
        "Dear <*>, your flight to <*> departs at <*>.": 30,
        "Покупка <*> руб. <*>. Карта *<*>. Доступно <*> руб.": 30,
        "Your code is <*>. Do not share it with anyone.": 30,
        "Qtly div <*> cts vs <*> cts prior Pay <*> Record <*>": 30,
    }


def test_values_come_exactly_as_typed():
    miner = PatternMiner().fit(MIXED)
    assert miner.values("dear  Zoë  O'Hara, your flight to San\nJosé departs at 07:05.") == [
        *("Zoë  O'Hara", "San\nJosé", "07:05")
    ]
    assert miner.values("Покупка 1 200,00 руб. Ёлочка. Карта *0042. Доступно -5 руб.") == [
        *("1 200,00", "Ёлочка", "0042", "-5")
    ]
    assert miner.values("Qtly div 6-1/4 cts vs five cts prior Pay May One Record 3 April") == [
        *("6-1/4", "five", "May One", "3 April")
    ]
    assert miner.values("Lunch?") is None


@pytest.mark.parametrize("width", [12, 25, 40])
def test_hard_wraps_change_nothing(width):
    wrapped = [textwrap.fill(text, width, break_long_words=False) if n % 2 else text for n, text in enumerate(MIXED)]
    assert found(wrapped) == found(MIXED)


def test_a_rare_part_is_optional_and_a_common_one_stands_alone():
    rare = PatternMiner().fit(codes(40) + codes(2, " Valid today"))
    assert set(rare.labels_) == {0}
    assert [rare.values(text)[1] for text in (*codes(1), *codes(1, " Valid today"))] == ["", "Valid today"]
    assert sorted(found(codes(40) + codes(20, " Valid today")).values()) == [20, 40]


@pytest.mark.parametrize("other", ["was declined", "was not approved"])
@pytest.mark.parametrize("count", [1, 20])
def test_opposite_states_are_not_one_pattern(other, count):
    texts = [f"Payment {n} was approved by the bank" for n in range(20)]
    assert sorted(found(texts + [text.replace("was approved", other) for text in texts[:count]]).values()) == [
        count,
        20,
    ]


def test_a_family_larger_than_a_block_is_one_pattern():
    names = [f"{a}{b}{c}".title() for a in "bcdfghkl" for b in ("ar", "el", "im", "on", "us") for c in "aeiouykz"]
    assert found([f"{a} {b} sent you ${len(a)}" for a in names for b in names[:3]]) == {"<*> sent you <*>": 960}


def test_people_are_left_alone():
    texts = ["See you at home", "See you at work", "I am home", "I am not home", "Are you home?", "Call me", "Call mum"]
    assert len(found(texts)) == len(texts)
    assert len(found(["Sorry, I will call you later"] * 30 + ["Sorry, I will call you later tonight"])) == 2


def test_what_fits_nothing_is_rejected():
    strangers = ["", "42", "Your code is", "Your code is 12. Do share it with anyone.", codes(1, " Or else.")[0]]
    assert PatternMiner().fit(MIXED).predict(strangers) == [-1] * 5
    assert PatternMiner().predict(["Anything"]) == [-1]


def test_a_users_mask_makes_a_value_of_words():
    texts = ["Deliver to Elm Street today", "Deliver to Long Oak Street today"]
    assert len(found(texts)) == 2
    miner = PatternMiner(masks=[r"(?<=to )[\w ]+ Street"]).fit(texts)
    assert miner.labels_ == [0, 0]
    assert PatternMiner.from_json(miner.to_json()).values("Deliver to Mill Street today") == ["Mill Street"]


def test_learning_keeps_known_patterns_and_adds_new_ones():
    miner = PatternMiner().fit(codes(9) + flights(9))
    before = list(miner.patterns_)
    miner = PatternMiner.from_json(miner.to_json()).learn(purchases(9) + flights(9, seed=1))
    assert miner.patterns_[:2] == before
    assert miner.labels_ == [2] * 9 + [1] * 9


def test_a_lone_message_widens_into_its_pattern_and_is_then_forgotten():
    first, *others = flights(9)
    miner = PatternMiner().fit([first, "Lunch at noon?"])
    assert PEOPLE[0] in miner.to_json()
    assert miner.learn(others).labels_ == [0] * 8
    assert miner.values(first)[:2] == [PEOPLE[0], CITIES[0]]
    assert PEOPLE[0] not in miner.to_json()


@pytest.mark.parametrize("stored", ["", "[]", '{"format": 2}', '{"format": 1}', "[" * 100_000])
def test_a_damaged_store_is_refused(stored):
    with pytest.raises(ValueError, match="not a stored PatternMiner"):
        PatternMiner.from_json(stored)


def test_a_store_with_a_broken_pattern_is_refused():
    stored = json.loads(PatternMiner().fit(codes(9)).to_json())
    stored["patterns"][0]["slots"] = []
    with pytest.raises(ValueError, match="not a stored PatternMiner"):
        PatternMiner.from_json(json.dumps(stored))


@pytest.mark.parametrize(
    "options",
    [{"method": "x"}, {"ranking": "x"}, {"masks": ["("]}, {"min_count": 3}, {"method": "ward", "clusters": 0}],
)
def test_bad_choices_are_refused(options):
    with pytest.raises(ValueError, match=r"unknown|regular expression|no use for|above 0"):
        PatternMiner(**options)


@pytest.mark.parametrize("method", MINING_METHODS[1:])
def test_the_papers_methods_find_plain_patterns(method):
    texts = [f"User {name} logged {state}" for name in "abcdefghij" for state in ("in here", "out there at last")]
    assert found(texts, method, min_count=5) == {"User <*> logged in here": 10, "User <*> logged out there at last": 10}


def test_each_stopping_rule_stops_and_together_the_first_does():
    distances = np.array([1, 1.1, 3, 3.2, 9])
    rules = [{}, {"distance": 3.1}, {"jump": 1.5}, {"clusters": 2}, {"clusters": 9}, {"distance": 3.1, "clusters": 5}]
    assert [ward.Stop(**rule).merges(distances) for rule in rules] == [5, 3, 2, 4, 0, 1]


def test_ward_alone_refuses_more_than_its_limit(monkeypatch):
    monkeypatch.setattr(ward, "MOST_IN_TREE", 3)
    with pytest.raises(ValueError, match="at most 3 different"):
        found(MIXED, "ward")


def test_alignment_keeps_order_and_favours_runs():
    assert align(hashed("ab"), hashed("axxabx"))[0].tolist() in ([3, 4], [0, 4])
    assert align(hashed("xabc"), hashed("yazabcb"))[0].tolist() == [-1, 3, 4, 5]
    assert (align(hashed("abc"), hashed("cba"))[0] >= 0).sum() == 1


@pytest.mark.parametrize("ranking", RANKINGS)
def test_every_ranking_finds_the_pattern_first(ranking):
    miner = PatternMiner(ranking=ranking).fit(MIXED)
    assert [tuple(match) for match in miner.matches(MIXED)] == [(label, 1) for label in miner.labels_]
    assert miner.predict(["Your lunch is ready"]) == [-1]


def test_scores_count_patterns_and_not_messages():
    classes = [*CLASSES[:-1], "odd one"]
    auto, *papers = score_methods(MIXED, classes)
    assert auto[:5] == ("auto", "", 3 / 4, 3 / 5, 6 / 9)
    assert len(papers) == 7
    twice = [[item for item in items for _ in range(2)] for items in (MIXED, classes)]
    assert [score.accuracy for score in score_rankings(*twice)] == [119 / 120] * 5


def test_the_order_of_arrival_does_not_matter():
    assert found(random.Random(1).sample(MIXED, len(MIXED))) == found(MIXED)


def test_a_very_long_text_fits_only_itself():
    texts = ["1, " * 500, "2, " * 500, "word " * 100_000]
    miner = PatternMiner().fit(texts)
    assert miner.predict(texts) == miner.labels_ == [0, 1, 2]


@settings(max_examples=300)
@given(st.lists(messages, max_size=25), st.sampled_from(MINING_METHODS))
def test_every_message_fits_its_own_pattern(texts, method):
    miner = PatternMiner.from_json(PatternMiner(method).fit(texts[::2]).to_json()).learn(texts)
    for text, label in zip(texts, miner.labels_, strict=True):
        values = miner.values(text, label)
        assert len(values) == len(miner.patterns_[label].slots)
        assert all(value in text for value in values)


def test_messages_with_one_outline_have_one_shape():
    draw, masker = random.Random(0), Masker()
    texts = ["".join(draw.choices(PIECES[:22], k=draw.randrange(1, 8))) for _ in range(60_000)]
    for shape, indexes in masker.by_shape(texts).items():
        assert {texts[at]: masker.split(texts[at]).shape for at in indexes} == {texts[at]: shape for at in indexes}


def test_a_unit_stays_with_its_number_and_a_remark_stands_apart():
    texts = [f"Net profit for the quarter was {n} {'mln' if n % 2 else 'billion'}" for n in range(20)]
    miner = PatternMiner().fit([*texts, "Net profit for the quarter was 7 mln before tax"])
    assert miner.values(texts[3]) == ["3 mln", ""]
    assert miner.values("Net profit for the quarter was 8 mln after tax") == ["8 mln", "after tax"]


def test_a_negation_is_no_value():
    miner = PatternMiner().fit(f"Payment {n} approved by the bank" for n in range(6))
    assert miner.predict(["Payment none approved by the bank", "Payment XQ approved by the bank"]) == [-1, 0]


def test_places_with_their_prepositions_are_one_slot():
    places = ["на Камчатке", "у берегов Курил", "в Туве", "на Байкале", "в Дагестане", "на Сахалине"]
    texts = [f"Землетрясение магнитудой 5,{n} произошло {place}, сообщает служба." for n, place in enumerate(places)]
    assert found(texts) == {"Землетрясение магнитудой <*> произошло <*>, сообщает служба.": 6}
