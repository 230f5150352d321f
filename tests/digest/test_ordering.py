"""Methods, themes and embeddings in a digest."""

import pytest
from django.core.exceptions import ValidationError

from digest import build, export, jobs, tasks
from digest.errors import Refusal
from digest.models import Digest, Embedding, Rubric, Story
from ordering import arrange, choices
from tests.drafts import corpus_of, do, draft_of
from tests.events import ENGLISH, RUSSIAN
from tests.samples import DAY, DEMO

pytestmark = pytest.mark.django_db
ROWS = [{"title": title, "text": text, "label": event} for event, title, text in ENGLISH + RUSSIAN]


def built(corpus, **choice):
    digest = build.start_digest(corpus, "Morning", **choice)
    tasks.run_inline(build.build_jobs(digest))
    return export.compose(digest)["sections"][0]["stories"]


def test_a_rubrics_method_orders_it_unless_the_digest_names_another():
    def leads(method, similarity):
        result = arrange([row["text"] for row in ROWS], [row["title"] for row in ROWS], method, similarity)
        firsts = {}
        for index in result.order:
            firsts.setdefault(result.stories[index], ROWS[index]["title"])
        return list(firsts.values())

    corpus = corpus_of(ROWS)
    corpus.series.rubrics_named(["News"])["News"].order_by("rank", "tfidf")
    assert [story["title"] for story in built(corpus)] == leads("rank", "tfidf") != leads("nn", "tfidf")
    assert [story["title"] for story in built(corpus, method="nn")] == leads("nn", "tfidf")


def test_copies_add_to_a_storys_weight():
    copies = [ROWS[5] | {"outlet": f"Outlet {number}"} for number in range(5)]
    assert built(corpus_of(ROWS + copies))[0]["title"] == ROWS[5]["title"]


def test_a_rubric_too_large_for_its_method_says_so(monkeypatch):
    monkeypatch.setattr(choices, "MOST_TEXTS_IN_MATRIX", 3)
    with pytest.raises(Refusal, match="11 texts are too many"):
        built(corpus_of(ROWS), method="hier")


def test_a_moved_story_joins_the_block_that_it_lands_in(as_admin, admin):
    draft = draft_of([row | {"rubric": ""} for row in DEMO])
    notices = list(Story.objects.all()[2:10])
    Story.objects.filter(pk__in=[story.pk for story in notices]).update(theme="ports")
    assert ["ports", 8] in as_admin.get(f"/digests/{draft.pk}/state/").json()["sections"][0]["themes"]

    def move(story, after):
        do(draft, admin, "move", stories=[story], section=story.section_id, after=after and after.pk)
        return next(card for card in export.compose(draft)["sections"][0]["stories"] if card["id"] == story.pk)["theme"]

    stranger, theme = Story.objects.last(), "ports"
    assert move(stranger, after=notices[2]) == theme
    assert move(notices[0], after=notices[-1]) == theme
    assert move(notices[3], after=Story.objects.last()) == ""
    assert move(notices[3], after=notices[4]) == theme
    assert move(stranger, after=Story.objects.exclude(pk=stranger.pk).last()) == stranger.theme


def test_embedding_shows_progress_and_is_done_once(semantic, monkeypatch):
    activities, update = [], jobs.update
    monkeypatch.setattr(jobs, "update", lambda job, **new: activities.append(new.get("activity")) or update(job, **new))
    corpus = corpus_of(ROWS)
    stories = built(corpus, similarity="semantic")
    assert sorted(len(story["entries"]) for story in stories) == [1, 1, 1, 2, 3, 3]
    assert [story["title"] for story in built(corpus, similarity="semantic")] == [story["title"] for story in stories]
    assert (activities.count("Embedding: 11 of 11"), Embedding.objects.count()) == (1, 11)


def test_without_the_extra_every_way_in_says_how_to_install_it(as_admin, without_semantic):
    corpus = corpus_of(DAY)
    page = as_admin.post(f"/corpora/{corpus.pk}/digests/", {"similarity": "semantic"})
    assert "pip install" in page.text
    assert not Digest.objects.exists()
    with pytest.raises(ValidationError, match="pip install"):
        Rubric(series=corpus.series, name="News", position=1, similarity="semantic").full_clean()
    with pytest.raises(Refusal, match="pip install"):
        built(corpus, similarity="semantic")
