"""The similarity models. Each holds a set of texts, and computes a view of them when it is first asked for."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from ordering.arrays import Flags, Floats, cell_rows, unit, unit_rows, with_values
from ordering.choices import LEXICAL, SEMANTIC
from ordering.graphs import each_pair_once, strongest, undirected
from ordering.similarity.embeddings import embed
from ordering.similarity.events import event_links
from ordering.similarity.neighbours import nearest_by_points, nearest_by_terms, nearest_in
from ordering.similarity.products import all_products, point_products, products
from ordering.similarity.shingles import containments
from ordering.similarity.tfidf import classic_vectors, lexical_vectors, shared_only
from ordering.text.language import language_of
from ordering.text.terms import count_terms
from ordering.text.tokens import tokenize

FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 24, 40
CLOSEST = 8
KGRAM_WORDS = 2
MEANING_SHARE = 0.3
UNRELATED_MEANINGS = 0.4  # a cosine that two texts on one broad topic reach
FULL_PARAPHRASE = 0.55  # the lexical cosine that one meaning in other words counts as


class Lexical:
    """The cosine of weighted stems. Every other model builds on it, because stories and names need the words."""

    def __init__(self, texts: Sequence[str], titles: Sequence[str]) -> None:
        self.texts, self.titles = texts, titles
        self.neighbours = min(max(len(texts) // 12, FEWEST_NEIGHBOURS), MOST_NEIGHBOURS)
        self.terms = count_terms(texts, titles)
        self.vectors = lexical_vectors(self.terms)

    @cached_property
    def matrix(self) -> Floats:
        """The similarity of each two texts."""
        return all_products(self.features)

    @cached_property
    def graph(self) -> csr_array:
        """The similarity of each text to its nearest ones."""
        return nearest_by_terms(self.features, self.neighbours)

    @cached_property
    def closest(self) -> csr_array:
        """The same for the nearest few."""
        return strongest(self.graph, CLOSEST)

    @cached_property
    def features(self) -> csr_array:
        """A unit vector per text, in which to look for broad topics."""
        return shared_only(self.vectors)

    @cached_property
    def events(self) -> csr_array:
        """The evidence that two near texts tell one event."""
        pairs = each_pair_once(self.graph)
        return event_links(pairs, self.terms, self.vectors, self._paraphrase(pairs))

    def _paraphrase(self, pairs: csr_array) -> Floats:
        return np.zeros(pairs.nnz, np.float32)


class Semantic(Lexical):
    """The lexical cosine, mixed with that of multilingual embeddings."""

    def __init__(self, texts: Sequence[str], titles: Sequence[str], embeddings: Floats | None = None) -> None:
        super().__init__(texts, titles)
        self.embeddings = unit(embed(texts, titles) if embeddings is None else embeddings)
        filled = self.embeddings.any(axis=1, keepdims=True)
        # What all the texts share is no help in ordering them. The mean of a few is not trusted in full.
        self.meanings = unit(self.embeddings - filled * self.embeddings.sum(axis=0) / (len(texts) + 10))
        self.russian = np.array([language_of(text or title) == "ru" for title, text in zip(titles, texts, strict=True)])

    @cached_property
    def matrix(self) -> Floats:
        meanings = self.meanings @ self.meanings.T
        return self._mixed(all_products(self.features), meanings, self.russian[:, None] != self.russian)

    @cached_property
    def graph(self) -> csr_array:
        pairs = nearest_by_terms(self.features, self.neighbours)
        pairs += nearest_by_points(self.meanings, self.neighbours // 2)
        words = products(pairs, self.features, self.features)
        translated = self.russian[cell_rows(pairs)] != self.russian[pairs.indices]
        return with_values(pairs, self._mixed(words, point_products(pairs, self.meanings), translated))

    def _mixed(self, words: Floats, meanings: Floats, translated: Flags) -> Floats:
        meanings = np.maximum(meanings, 0)
        # Across languages, sharing no word is no sign of a difference.
        words = np.minimum(1, words + translated * meanings**2)
        return np.asarray((1 - MEANING_SHARE) * words + MEANING_SHARE * meanings)

    def _paraphrase(self, pairs: csr_array) -> Floats:
        excess = np.maximum(point_products(pairs, self.embeddings) - UNRELATED_MEANINGS, 0)
        return np.asarray(FULL_PARAPHRASE * excess / (1 - UNRELATED_MEANINGS))


class FromMatrix(Lexical):
    """The paper's models are defined by their full matrix."""

    @cached_property
    def graph(self) -> csr_array:
        return nearest_in(self.matrix, self.neighbours)

    @cached_property
    def features(self) -> csr_array:
        rows = undirected(self.graph) + eye_array(len(self.texts), dtype=np.float32, format="csr")
        return unit_rows(rows, rows.data)

    def _cosines(self) -> Floats:
        return all_products(classic_vectors(self.terms))

    def _containments(self) -> Floats:
        return containments(tokenize(map("{}\n{}".format, self.titles, self.texts)), KGRAM_WORDS)


class Tfidf(FromMatrix):
    """The paper's TFIDF."""

    @cached_property
    def matrix(self) -> Floats:
        return self._cosines()


class Kgramm(FromMatrix):
    """The paper's KGRAMM: containment of word k-grams, in the larger direction."""

    @cached_property
    def matrix(self) -> Floats:
        return self._containments()


class Combined(FromMatrix):
    """The mean of TFIDF and KGRAMM. The paper does not say how it combines them."""

    @cached_property
    def matrix(self) -> Floats:
        return (self._cosines() + self._containments()) / 2


MODELS: dict[str, type[Lexical]] = {
    LEXICAL: Lexical,
    SEMANTIC: Semantic,
    "tfidf": Tfidf,
    "kgramm": Kgramm,
    "combined": Combined,
}


def build_model(name: str, texts: list[str], titles: list[str], embeddings: Floats | None, kept: list[int]) -> Lexical:
    """The named model of the texts at the indexes `kept`."""
    texts, titles = [texts[index] for index in kept], [titles[index] for index in kept]
    if name == SEMANTIC and embeddings is not None:
        return Semantic(texts, titles, embeddings[kept])
    return MODELS[name](texts, titles)
