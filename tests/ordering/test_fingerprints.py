import subprocess
import sys

import numpy as np
import pytest

from digest.models.orderings import DETECTORS as OFFERED
from ordering.fingerprints import containment, cosine, detect_copies, fingerprints, hamming, jaccard
from ordering.fingerprints.detectors import DETECTORS
from ordering.scores import pair_scores
from tests.samples import DEMO

TEXTS = list({row["label"]: row["text"] for row in DEMO}.values())
ARTICLE, OTHER = " ".join(TEXTS[:4]), " ".join(TEXTS[4:8])


def test_the_page_offers_every_fingerprint():
    assert list(OFFERED) == ["auto", *DETECTORS]


def test_measures_worked_by_hand():
    one, other = fingerprints(["a b c d e f", "b c d e"], "shingles")  # four runs and two, and both of those shared
    assert (jaccard(one, other), containment(one, other), containment(other, one)) == (0.5, 0.5, 1)
    assert cosine(one, other) == 2 / 8**0.5
    assert (hamming(np.array([0b1100]), np.array([0b0101])), hamming(np.array([0]), np.array([-1]))) == (2, 64)
    assert pair_scores("aaab", [0, 0, 1, 1]) == (1 / 2, 1 / 3)


@pytest.mark.parametrize("kind", DETECTORS)
def test_a_retyped_text_is_found_and_other_texts_are_not(kind):
    retyped = ARTICLE.replace("ё", "е").replace(", ", ",  ").replace('"', "“")
    assert detect_copies([ARTICLE, OTHER, retyped, "", "?", "word"], kind) == [0, 1, 0, 2, 3, 4]
    assert detect_copies([], kind) == []


def test_fingerprints_are_the_same_in_another_process_and_another_collection():
    script = """
import sys
from ordering.fingerprints.detectors import DETECTORS, fingerprints
text = sys.stdin.buffer.read().decode()
print([fingerprints(["Other words come first.", text, text], kind)[1].tolist() for kind in DETECTORS])
"""
    printed = subprocess.run([sys.executable, "-c", script], input=TEXTS[0].encode(), capture_output=True).stdout
    assert printed.decode().strip() == str([fingerprints([TEXTS[0]] * 2, kind)[0].tolist() for kind in DETECTORS])


def test_the_thinned_shingles_are_what_the_paper_says():
    (everything,), (modulo,), (smallest,) = (
        fingerprints([ARTICLE], kind) for kind in ("shingles", "modulo", "minhash")
    )
    assert modulo.tolist() == [shingle for shingle in everything.tolist() if shingle % 8 == 0] != []
    assert smallest.tolist() == sorted(everything.tolist())[:32]
    assert len(fingerprints([ARTICLE], "megashingles")[0]) == 15


@pytest.mark.parametrize(("kind", "count"), [("sentences", 5), ("windows", 4), ("separate-windows", 3), ("whole", 1)])
def test_five_sentences_give_so_many_hashes(kind, count):
    assert len(fingerprints(["It rained. Ports shut. Ships waited. Cranes stood. Wind fell."], kind)[0]) == count


def test_a_new_first_sentence_changes_one_block_but_every_separate_window():
    texts = [ARTICLE, f"Here is a new opening. {ARTICLE}"]
    assert len(np.setdiff1d(*fingerprints(texts, "blocks"))) <= 1
    assert jaccard(*fingerprints(texts, "separate-windows")) < 0.1


@pytest.mark.parametrize("start", range(0, 60, 7))
def test_winnowing_finds_any_shared_run_of_27_letters(start):
    letters = "".join(filter(str.isalpha, TEXTS[0]))
    assert jaccard(*fingerprints([letters[:90], f"qqq {letters[start : start + 27]} zzz"], "winnowing")) > 0


def test_simhash_moves_little_with_one_word():
    original, changed, other = fingerprints([ARTICLE, f"{ARTICLE} Indeed.", OTHER], "simhash")
    assert hamming(original, changed) <= 3 < 12 < hamming(original, other)


def test_imatch_ignores_rare_and_common_words():
    texts = ["the port shut today", "the port shut tonight", "the bank lent", "the bank lent"]
    assert detect_copies(texts, "imatch") == [0, 0, 1, 1]
