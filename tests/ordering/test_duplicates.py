import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ordering import find_duplicates
from ordering.duplicates import alignment
from ordering.text import decisive
from tests.samples import DEMO

TEXTS = list({row["label"]: row["text"] for row in DEMO if row["language"] == "en"}.values())
ARTICLE, OTHER = " ".join(TEXTS[:3]) + " The plan is not final, and covers 40 sites.", " ".join(TEXTS[3:6])
FOOTER = (
    " This report is for information only and may not be copied, stored or passed on without written consent."
    " Sign up for our morning letter to get the top stories, and follow us for business, politics and sport."
) * 3


SNIPPET = (
    "Engineers began work on the old river bridge in Kestmouth after inspectors found several deep cracks "
    "in its central span, the city council said in a statement."
)
HEADER = "Daily Ledger brings you independent reporting from every corner of the country. "


def scanned(text):
    chance = random.Random(0)
    return "".join(chance.choice("ile ") if sign.isalpha() and chance.random() < 0.02 else sign for sign in text)


@pytest.mark.parametrize(
    "copy",
    [
        ARTICLE,
        " ".join(TEXTS[:2]),
        ARTICLE + FOOTER,
        f"KESTMOUTH, March 3 (Wire) - {ARTICLE}",
        ARTICLE.upper().replace(" ", "  "),
        ". ".join(ARTICLE.split(". ")[::2]),
        ". ".join(ARTICLE.split(". ")[::-1]),
        ARTICLE.replace("said", "stated").replace(" will ", " is to ").replace(" the ", " that ", 5),
        scanned(ARTICLE),
        ARTICLE.replace("40 sites", "45 sites"),
    ],
    ids=["verbatim", "cut", "footer", "dateline", "retyped", "thinned", "shuffled", "reworded", "scanned", "figure"],
)
def test_a_reprint_is_folded(copy):
    assert find_duplicates([ARTICLE, OTHER, copy], ["The plan", "Other", "Opinion: The plan - Daily Ledger"]) == [
        0,
        1,
        0,
    ]


@pytest.mark.parametrize(
    "copy",
    [
        SNIPPET.replace("began", "started").replace("several", "some"),
        SNIPPET[:110],
        f"{SNIPPET} Copyright 2026 Morning Star. All rights reserved.",
        SNIPPET.replace("cracks", "crack5"),
    ],
)
def test_a_reprinted_snippet_is_folded(copy):
    assert find_duplicates([SNIPPET, copy], ["Bridge work begins - Herald", "Bridge work begins | Post"]) == [0, 0]


def test_two_hundred_reprints_are_no_boilerplate():
    reprints = [f"{ARTICLE} Outlet {number}." for number in range(200)]
    assert find_duplicates([*reprints, OTHER]) == [0] * 200 + [1]


def test_outlets_wrappings_neither_join_nor_part_texts():
    wrapped = [HEADER + text + " Our newsroom is in Harbour Street and is open all week." for text in TEXTS[:5]]
    others = [text + " The Herald is printed on recycled paper in the town of Tarnwick." for text in TEXTS[:5]]
    groups = find_duplicates([*wrapped, *others, *(HEADER + text for text in TEXTS[5:9])])
    assert groups[:10] == [0, 1, 2, 3, 4] * 2


@pytest.mark.parametrize(
    "pair",
    [
        (ARTICLE, ARTICLE.replace("is not final", "is final")),
        (f"{ARTICLE} The mayor of Riga agreed.", f"{ARTICLE} The mayor of Gdansk agreed."),
        ("The bridge is closed for repairs." + FOOTER, "Wheat exports rose sharply last month." + FOOTER),
        ("Суд не отменил решение о сносе здания на набережной.", "Суд отменил решение о сносе здания на набережной."),
        (SNIPPET, SNIPPET.replace("found", "never found")),
        (SNIPPET, SNIPPET.replace("Kestmouth", "Tarnwick")),
        (SNIPPET.replace("Kestmouth", "Iran"), SNIPPET.replace("Kestmouth", "Iraq")),
        (SNIPPET.replace("several", "six"), SNIPPET.replace("several", "eight")),
        ("The bank moved its rate from 16 to 18 percent.", "The bank moved its rate from 18 to 16 percent."),
        (
            "In the final match Riga beat Gdansk after extra time.",
            "In the final match Gdansk beat Riga after extra time.",
        ),
        (f"{SNIPPET} The driver is recovering in hospital.", f"{SNIPPET} The driver later died in hospital."),
        (SNIPPET.replace("deep", "legal"), SNIPPET.replace("deep", "illegal")),
        ("The deal is worth $500 million in all.", "The deal is worth €500 million in all."),
        ("Output changed by -2.5 percent in the last month.", "Output changed by 2.5 percent in the last month."),
        (f"{ARTICLE} He was found guilty.", f"{ARTICLE} He was found innocent."),
        (f"{ARTICLE} Two divers died.", f"{ARTICLE} Work goes on until May."),
    ],
    ids=lambda pair: pair[1][-30:],
)
def test_texts_with_different_facts_stay_apart(pair):
    assert find_duplicates(pair) == [0, 1]


def test_one_paywall_notice_does_not_join_different_headlines():
    assert find_duplicates([FOOTER] * 2, ["Bridge shuts in Kestmouth", "Wheat exports rise"]) == [0, 1]


def test_the_kinds_of_word_are_numbered_alike_in_both_files():
    names = ("PLAIN", "NAME", "FIGURE", "NEGATION", "QUANTITY", "OUTCOME")
    assert [getattr(alignment, name) for name in names] == [getattr(decisive, name) for name in names]


@given(
    st.lists(
        st.lists(st.sampled_from([*SNIPPET.split(), "not", "5.", "Riga."]), min_size=1, max_size=30).map(" ".join),
        max_size=9,
    )
)
def test_the_order_of_arrival_does_not_matter(texts):
    forwards, backwards = find_duplicates(texts), find_duplicates(texts[::-1])[::-1]
    assert len(set(zip(forwards, backwards, strict=True))) == len(set(forwards))


def test_a_notice_belongs_to_the_company_in_its_title():
    titles = ["ALDER SETS PAYOUT", "BIRCH SETS PAYOUT", "Alder sets payout - Wire"]
    assert find_duplicates(["Qtly div 10 cts vs 10 cts prior"] * 3, titles) == [0, 1, 0]


def test_a_correction_is_not_folded_under_what_it_corrects():
    assert find_duplicates([ARTICLE + FOOTER, ARTICLE], ["Blast", "CORRECTED - Blast"]) == [0, 1]


def test_a_round_up_does_not_join_the_articles_that_it_quotes():
    assert find_duplicates([ARTICLE, OTHER, f"{ARTICLE}\n{OTHER}"]) == [0, 1, 2]


def test_degenerate_input():
    assert find_duplicates([]) == []
    assert find_duplicates(["", "...", "word"]) == [0, 1, 2]
    assert find_duplicates([""] * 3, ["Port shut", "Port open", "Port shut"]) == [0, 1, 0]
    assert set(find_duplicates([ARTICLE] * 5000)) == {0}
