from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ordering.similarity import neighbours
from ordering.similarity.models import MODELS
from ordering.text.tokens import tokenize
from ordering.text.words import words
from tests.samples import DEMO

TEXTS = ["gold gold price", "gold price rises fast", "sugar price"]


def model_of(name, texts):
    return MODELS[name](texts, [""] * len(texts))


def test_the_papers_models_match_values_worked_by_hand():
    # "price" is in every text and weighs 0. "gold" weighs ln 1.5, and "rises" and "fast" ln 3 each.
    cosine = log(1.5) / sqrt(log(1.5) ** 2 + 2 * log(3) ** 2)
    assert model_of("tfidf", TEXTS).matrix[0] == pytest.approx([1, cosine, 0], abs=1e-6)
    # Of the first text's two word pairs, the second text has one.
    assert model_of("kgramm", TEXTS).matrix[:, 0].tolist() == [1, 0.5, 0]
    assert model_of("combined", TEXTS).matrix[1, 0] == pytest.approx((cosine + 0.5) / 2)


@pytest.mark.parametrize("most_meetings", [10**6, 150])
def test_the_graph_holds_the_nearest_texts_with_their_exact_cosines(monkeypatch, most_meetings):
    monkeypatch.setattr(neighbours, "MOST_MEETINGS", most_meetings)
    model = model_of("lexical", [row["text"] for row in DEMO])
    graph, matrix = model.graph.toarray(), model.matrix - np.diag(model.matrix.diagonal())
    assert graph[graph > 0] == pytest.approx(matrix[graph > 0], abs=1e-5)
    assert graph.max(axis=1) == pytest.approx(matrix.max(axis=1), abs=1e-5)


@given(st.lists(st.text("aBёЕ7 .,-\n\0😀\ud800", max_size=30), max_size=5))
def test_the_compiled_tokenizer_finds_the_same_words_as_the_plain_one(texts):
    tokens = tokenize(texts)
    found = [[tokens.vocabulary[word] for word in ids] for ids in tokens.split(tokens.ids)]
    assert found == [words(text) for text in texts]


def test_the_tokenizer_outgrows_its_first_table():
    tokens = tokenize([" ".join(map(str, range(start, start + 20_000))) for start in (0, 10_000)])
    assert tokens.ids.tolist() == [*range(20_000), *range(10_000, 30_000)]
