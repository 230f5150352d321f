"""Telling the two first-class languages apart."""

import re

CYRILLIC_WORD = re.compile("[а-яё]+", re.IGNORECASE)
LATIN_WORD = re.compile("[a-z]+", re.IGNORECASE)
SAMPLE_LENGTH = 400


def language_of(text: str) -> str:
    """Judge by the script of the opening: "ru" for Cyrillic, "en" for everything else."""
    sample = text[:SAMPLE_LENGTH]
    if sample.isascii():
        return "en"
    # Russian news is full of Latin names, while English news hardly ever holds Cyrillic.
    return "ru" if 2 * len(CYRILLIC_WORD.findall(sample)) > len(LATIN_WORD.findall(sample)) else "en"
