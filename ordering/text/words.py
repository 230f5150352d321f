"""Words, with differences of typing removed."""

import re

SHORT_TEXT = 100  # words; in one this short, any single word may be the news
WORD = re.compile(r"\w+")
WORD_OR_SIGN = re.compile(r"\d+(?:[.,]\d+)+|\w+|[^\w\s.,;:…\"'`«»„“”‘’]")
FIGURE = re.compile(r"(?<!\w)[-+]?[$€£¥₽]?\d+(?:[.,/]\d+)*")
NEGATION = re.compile(r"\b(?:not|no|never|nor|cannot|without|не|нет|ни|без)\b|n['’]t\b")


def normalize(text: str) -> str:
    return text.casefold().replace("ё", "е").replace("—", "-").replace("–", "-").replace("−", "-")


def words(text: str) -> list[str]:
    return WORD.findall(normalize(text))


def words_and_signs(text: str) -> list[str]:
    """Words, whole figures, and signs other than stops and quotation marks, so that "-2.5%" differs from "25"."""
    return WORD_OR_SIGN.findall(normalize(text))


def figures(text: str) -> list[str]:
    return FIGURE.findall(normalize(text))


def negations(text: str) -> list[str]:
    return NEGATION.findall(normalize(text))


def unwrapped(text: str) -> str:
    """On one line. A word that was broken at its hyphen is whole again."""
    return re.sub(r"\s+", " ", re.sub(r"(?<=\w-)[ \t]*\r?\n\s*", "", text))
