"""Joining the forms of one name: its Russian cases, and its English spelling."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from babel import Locale

# Snowball takes the end of "Иран" or "Байден" for a verb's, so names get a simpler rule as well.
CASE_ENDING = re.compile("(?<=...)(?:[оеы]м|[ое]й|[аяуюеыиойь])$")
LETTERS = "a b v g d e j z i i k l m n o p r s t u f h ts ch sh sh - i - e u a"
TRANSLITERATION = {ord("а") + at: letter.strip("-") for at, letter in enumerate(LETTERS.split())}
SAME_SOUNDS = {"dj": "j", "zh": "j", "kh": "h", "ph": "f", "th": "t", "ch": "ch", "ck": "k", "ce": "se", "ci": "si"}
SAME_SOUNDS |= {"c": "k", "q": "k", "w": "v", "x": "ks", "y": "i"}
SOUND = re.compile("|".join(SAME_SOUNDS))
FEWEST_CONSONANTS = 3  # a name with fewer must match in its vowels too
SHORT_FORMS = {"США": "US", "ЕС": "EU", "ООН": "UN", "Британия": "Britain", "Кремль": "Kremlin", "Европа": "Europe"}


def forms_of_one_name(words: list[str]) -> list[tuple[int, int]]:
    """Pairs of indexes of these names, which are in lower case, that mean the same."""
    russian: dict[str, list[int]] = defaultdict(list)
    for index, word in enumerate(words):
        if "а" <= word[0] <= "я":
            russian[CASE_ENDING.sub("", word)].append(index)
    pairs = [(first, other) for first, *others in russian.values() for other in others]
    english = {word: index for index, word in enumerate(words) if word.isascii() and word.isalpha()}
    if russian and english:
        pairs += [(russian[base][0], english[word]) for base, word in _twins(list(russian), list(english)).items()]
    return pairs


def _twins(bases: list[str], english: list[str]) -> dict[str, str]:
    """The English for each Russian name that is a known place, or that sounds like just one and no other does."""
    sounding: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for base in bases:
        sounding[_sound(base.translate(TRANSLITERATION))][0].append(base)
    for word in english:
        sounding[_sound(word)][1].append(word)
    twins = {ours[0]: theirs[0] for ours, theirs in sounding.values() if len(ours) == len(theirs) == 1}
    twins = {base: word for base, word in twins.items() if len(_sound(word)) > 2}
    present = set(english)
    return twins | {base: _places()[base] for base in bases if _places().get(base) in present}


@lru_cache(maxsize=2**16)
def _sound(name: str) -> str:
    sound = re.sub(r"(.)\1+", r"\1", SOUND.sub(lambda found: SAME_SOUNDS[found[0]], name)).rstrip("aeiou")
    vague = re.sub("[aeiou]+", "_", sound)  # transliterations differ most in their vowels
    return vague if len(vague.replace("_", "")) >= FEWEST_CONSONANTS else sound


@cache
def _places() -> dict[str, str]:
    """Countries and large cities of one word, from the Unicode CLDR."""
    ours, theirs = Locale("ru"), Locale("en")
    names = {name: theirs.territories.get(code, "") for code, name in ours.territories.items()}
    names |= {zone["city"]: key.rpartition("/")[2] for key, zone in ours.time_zones.items() if "city" in zone}
    return {CASE_ENDING.sub("", name.lower()): english.lower() for name, english in (names | SHORT_FORMS).items()}
