from hypothesis import given
from hypothesis import strategies as st

from ordering.text.sentences import sentences


def split(text):
    return [(text[start:end], opens) for start, end, opens in sentences(text)]


@given(st.text() | st.text('Aa Яя.!?"«»\n\r\t😀1'))
def test_no_character_is_lost_or_doubled(text):
    assert "".join("".join(wording.split()) for wording, _ in split(text)) == "".join(text.split())


def test_a_hard_wrap_is_no_paragraph_but_an_indent_is():
    assert split("Exports to the U.S.\nGulf rose. Prices fell.\n    Trade was thin.") == [
        ("Exports to the U.S.\nGulf rose.", True),
        ("Prices fell.", False),
        ("Trade was thin.", True),
    ]


def test_russian_abbreviations_do_not_end_a_sentence():
    assert len(split("В 2026 г. на ул. Речной откроют школу. Работы идут.")) == 2
