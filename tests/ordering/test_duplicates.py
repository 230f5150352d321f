import pytest

from ordering import find_duplicates
from tests.samples import DEMO

TEXTS = list({row["label"]: row["text"] for row in DEMO if row["language"] == "en"}.values())
ARTICLE, OTHER = " ".join(TEXTS[:3]) + " The plan is not final, and covers 40 sites.", " ".join(TEXTS[3:6])
FOOTER = (
    " This report is for information only and may not be copied, stored or passed on without written consent."
    " Sign up for our morning letter to get the top stories, and follow us for business, politics and sport."
) * 3


@pytest.mark.parametrize(
    "copy",
    [
        ARTICLE,
        " ".join(TEXTS[:2]),
        ARTICLE + FOOTER,
        ARTICLE.upper().replace(" ", "  "),
        ". ".join(ARTICLE.split(". ")[::2]),
    ],
    ids=["verbatim", "cut", "footer", "retyped", "thinned"],
)
def test_a_reprint_is_folded(copy):
    assert find_duplicates([ARTICLE, OTHER, copy], ["Plan", "Other", "Plan - Daily Ledger"]) == [0, 1, 0]


@pytest.mark.parametrize(
    "pair",
    [
        (ARTICLE, ARTICLE.replace("40 sites", "45 sites")),
        (ARTICLE, ARTICLE.replace("is not final", "is final")),
        (ARTICLE + FOOTER, ARTICLE + " Two workers were later taken to hospital with burns to their hands."),
        ("The bridge is closed for repairs." + FOOTER, "Wheat exports rose sharply last month." + FOOTER),
        ("Суд не отменил решение о сносе здания на набережной.", "Суд отменил решение о сносе здания на набережной."),
        (
            "The board of Alder declared a dividend payable in May.",
            "The board of Birch declared a dividend payable in May.",
        ),
        ("The bank moved its rate from 16 to 18 percent.", "The bank moved its rate from 18 to 16 percent."),
        ("The deal is worth $500 million in all.", "The deal is worth €500 million in all."),
        (f"{ARTICLE} He was found guilty.", f"{ARTICLE} He was found innocent."),
        (f"{ARTICLE} Two people died.", f"{ARTICLE} Work goes on until May."),
    ],
    ids=["figure", "negation", "own passage", "footer", "short negation", "name", "swap", "currency", "word", "tail"],
)
def test_texts_with_different_facts_stay_apart(pair):
    assert find_duplicates(pair) == [0, 1]


def test_a_notice_belongs_to_the_company_in_its_title():
    titles = ["ALDER SETS PAYOUT", "BIRCH SETS PAYOUT", "Alder sets payout - Wire"]
    assert find_duplicates(["Qtly div 10 cts vs 10 cts prior"] * 3, titles) == [0, 1, 0]


@pytest.mark.parametrize("title", ["Blast injures 57", "CORRECTED - Blast"])
def test_a_title_with_news_of_its_own_is_not_folded(title):
    assert find_duplicates([ARTICLE + FOOTER, ARTICLE], ["Blast", title]) == [0, 1]
    assert find_duplicates([ARTICLE, ARTICLE], ["Huge blast", title]) == [0, 1]


def test_a_round_up_does_not_join_the_articles_that_it_quotes():
    first, second, _ = find_duplicates([ARTICLE, OTHER, f"{ARTICLE}\n{OTHER}"])
    assert first != second


def test_degenerate_input():
    assert find_duplicates([]) == []
    assert find_duplicates(["", "...", "word"]) == [0, 1, 2]
    assert find_duplicates([""] * 3, ["Port shut", "Port open", "Port shut"]) == [0, 1, 0]
    assert set(find_duplicates([ARTICLE] * 2000)) == {0}
