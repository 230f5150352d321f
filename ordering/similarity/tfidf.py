"""Texts as unit vectors of weighted stems."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from ordering.text.tokens import stemmed, tokenize

# Packaged lists also drop words such as "interest" and "россия". This one holds only the
# function words that IDF cannot discount in a rubric of a few texts.
STOP_WORDS = """
    a about after also an and are as at be been but by for from had has have he her his i if in is it its not of on or
    s said she that the their there they this to was we were which who will with would you
    а без бы был была были было будет в во все да для до его ее если же за и из или их к как мы на над не но о об он
    она они от по под после при с со также то у уже что это я
"""


def tfidf(texts: Sequence[str], titles: Sequence[str]) -> csr_array:
    """A row per text. The title counts twice; an empty text gives a row of zeros."""
    documents = [f"{title}\n{title}\n{text}" for title, text in zip(titles, texts, strict=True)]
    tokens = stemmed(tokenize([*documents, STOP_WORDS]))
    kept = ~np.isin(tokens.ids, tokens.of(len(documents)))
    counts = csr_array(
        (np.ones(kept.sum(), dtype=np.float32), (tokens.owners[kept], tokens.ids[kept])),
        shape=(len(documents), len(tokens.vocabulary)),
    )
    return csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(counts))
