import numpy as np
import pytest

from ordering import arrange, embed
from ordering.choices import Unavailable
from tests.events import ENGLISH, PARAPHRASES, RUSSIAN
from tests.ordering.checks import arrange_reports, assert_whole, events_by_story

REPORTS = ENGLISH + PARAPHRASES + RUSSIAN


def test_paraphrases_and_translations_meet_and_look_alikes_stay_apart(semantic):
    stories = events_by_story(REPORTS, arrange_reports(REPORTS, similarity="semantic"))
    assert sorted(stories) == [["bank"] * 3, ["bridge"], ["cup"], ["flu"] * 2, ["gdansk"] * 2, ["riga"] * 3]
    assert abs(stories.index(["gdansk"] * 2) - stories.index(["riga"] * 3)) == 1
    assert ["flu"] * 2 not in events_by_story(REPORTS, arrange_reports(REPORTS))


def test_a_translation_meets_its_original_though_the_country_has_another_name(semantic):
    texts = [
        "A strong earthquake struck northern Japan on Monday, injuring 30 people and stopping trains.",
        "В понедельник на севере Японии произошло сильное землетрясение: ранены 30 человек, остановлены поезда.",
    ]
    assert arrange(texts, similarity="semantic").stories == [0, 0]
    assert sorted(arrange([texts[0].replace("Japan", "Chile"), texts[1]], similarity="semantic").stories) == [0, 1]


def test_stored_embeddings_and_another_order_of_arrival_give_the_same_order(semantic):
    backwards = REPORTS[::-1]
    vectors = embed([text for _, _, text in backwards], [title for _, title, _ in backwards])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    order = arrange_reports(backwards, similarity="semantic", embeddings=vectors).order
    assert [backwards[i] for i in order] == [REPORTS[i] for i in arrange_reports(REPORTS, similarity="semantic").order]


@pytest.mark.parametrize("method", ["auto", "2opt"])
@pytest.mark.parametrize(("texts", "stories"), [([], 0), (["one"], 1), (["", " ", "\ud800"], 3), (["A storm"] * 3, 1)])
def test_degenerate_input(semantic, texts, stories, method):
    result = arrange(texts, method=method, similarity="semantic")
    assert_whole(result, len(texts))
    assert len(set(result.stories)) == stories


def test_without_the_extra_the_error_says_how_to_install_it(without_semantic):
    with pytest.raises(Unavailable, match=r'pip install "\.\[semantic\]"'):
        arrange(["A storm"], similarity="semantic")
