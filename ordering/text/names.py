"""Matching a name's Russian spelling to its English one."""

import re

import numpy as np

from ordering.arrays import Flags, Integers

# Both alphabets are reduced to classes of consonants: transliterations differ most in their vowels.
SOUNDS = {"b": "bб", "v": "vwв", "g": "gг", "d": "dд", "s": "szзсцшщч", "k": "kqcк", "l": "lл", "m": "mм", "n": "nн"}
SOUNDS |= {"p": "pп", "r": "rр", "t": "tт", "f": "fф", "j": "jж"}
CONSONANTS = {letter: sound for sound, letters in SOUNDS.items() for letter in letters} | {"x": "ks"}
DIGRAPHS = {"дж": "j", "zh": "j", "kh": "", "ph": "f", "tch": "s", "ch": "s", "ts": "s", "тс": "s"}
DIGRAPHS |= {"ce": "s", "ci": "s"}
DIGRAPH = re.compile("|".join(DIGRAPHS))
VOWELS = "aeiouyаеиоуыэюя"
FEWEST_CONSONANTS = 2


def join_twins(stems: list[str], is_name: Flags) -> Integers:
    """Each stem's own index; for a Cyrillic name, that of the Latin one that sounds the same, if there is just one."""
    joined, names = np.arange(len(stems), dtype=np.int32), np.flatnonzero(is_name).tolist()
    cyrillic = [name for name in names if "а" <= stems[name][0] <= "я"]
    latin: dict[str, list[int]] = {}
    for name in names if cyrillic else ():
        if stems[name].isascii() and stems[name].isalpha():
            latin.setdefault(_sound(stems[name]), []).append(name)
    for name in cyrillic if latin else ():
        twins = [twin for twin in latin.get(_sound(stems[name]), ()) if _close(stems[name], stems[twin])]
        joined[name] = twins[0] if len(twins) == 1 else name
    return joined


def _sound(name: str) -> str:
    plain = DIGRAPH.sub(lambda found: DIGRAPHS[found[0]], name)
    return re.sub(r"(.)\1+", r"\1", "".join(CONSONANTS.get(letter, "") for letter in plain))


def _close(one: str, other: str) -> bool:
    alike = abs(len(one) - len(other)) <= 2 and (one[0] in VOWELS) == (other[0] in VOWELS)
    return alike and len(_sound(one)) >= FEWEST_CONSONANTS
