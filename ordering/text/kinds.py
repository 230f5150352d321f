"""Telling which tokens are names, figures and other decisive words."""

import numpy as np
from numpy.typing import NDArray

from ordering.text.decisive import FIGURE, KIND_OF, NAME, PLAIN
from ordering.text.tokens import Tokens


def kinds_of(spelled: Tokens, words: Tokens) -> NDArray[np.uint8]:
    """The kind of each token, from the same tokens as spelled and as normalised."""
    by_word = np.array([FIGURE if word.isdigit() else KIND_OF.get(word, PLAIN) for word in words.vocabulary], np.uint8)
    capital = np.array([word[0].isupper() for word in spelled.vocabulary], bool)
    word_of = np.zeros(len(capital), np.int64)
    word_of[spelled.ids] = words.ids
    # A capital that opens a sentence shows a name only if the word is never written small.
    ever_small = np.bincount(word_of, ~capital, len(by_word)) > 0
    inside, opening = (
        np.where(name & (by_word[word_of] == PLAIN), NAME, by_word[word_of]) for name in (capital, ~ever_small[word_of])
    )
    table = np.stack([inside, opening], axis=1).astype(np.uint8)
    return table[spelled.ids, spelled.opens_sentence.view(np.uint8)]
