import pytest

from digest import build, export, tasks
from digest.demo import load_demo
from digest.errors import Refusal
from digest.models import Digest, Entry, Job, Rubric
from tests.drafts import corpus_of, draft_of, entries_in, order_of, run_queued, titles_in
from tests.samples import DAY, DEMO, STORM

pytestmark = pytest.mark.django_db


def test_every_document_is_accounted_for(draft):
    composition = export.compose(draft)
    assert titles_in(composition) == sorted(row["title"] for row in DAY)
    assert composition["counts"] == {"documents": 8, "stories": 6, "follow_ups": 1, "rows": 0, "copies": 1}


def test_there_is_a_job_for_each_rubric_after_the_folding(draft):
    jobs = [(job.kind, job.section and job.section.name) for job in build.build_jobs(draft)]
    assert jobs == [("fold", None), ("arrange", "Transport"), ("arrange", "Economy")]


def test_a_given_rubric_wins_and_copies_fold_only_within_it():
    digest = draft_of({"text": STORM, "rubric": rubric} for rubric in ("", "Sea", "Weather", " SEA"))
    assert list(order_of(digest)) == ["Sea", "Weather", "Other news"]
    assert digest.entries.get(role=Entry.Role.COPY).copy_of.story.section.name == "Sea"


def test_a_file_without_rubrics_gets_one_in_its_language():
    assert list(order_of(draft_of([{"text": "Мост закрыт."}]))) == ["Новости"]


def test_the_fullest_copy_leads_and_then_the_earliest():
    digest = draft_of(
        [
            {"outlet": "Short", "text": STORM.partition(" Cranes")[0], "date": "2026-03-03 05:00"},
            {"outlet": "Late", "text": STORM, "date": "2026-03-03 07:00"},
            {"outlet": "Early", "text": STORM, "date": "2026-03-03 06:00"},
        ]
    )
    assert digest.entries.get(role=Entry.Role.LEAD).document.outlet == "Early"


def test_a_notice_repeated_on_another_day_is_no_copy():
    dates = ("2026-03-05 10:00", "2026-03-05 10:20", "2026-03-19 10:00")
    digest = draft_of({"text": "The bank left its rates unchanged.", "date": date} for date in dates)
    assert digest.entries.filter(role=Entry.Role.COPY).get().document.published.minute == 20


def test_a_corpus_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(build.starting, "MOST_DOCUMENTS", len(DAY) - 1)
    with pytest.raises(Refusal, match="at most 7 documents"):
        draft_of(DAY)


def test_gold_classes_do_not_affect_the_order():
    def titles(rows):
        return [entry["title"] for entry in entries_in(export.compose(draft_of(rows)))]

    assert titles(DEMO) == titles(row | {"label": ""} for row in DEMO)


def test_a_failing_rubric_lets_the_others_finish_and_can_be_tried_again(as_admin):
    corpus = corpus_of(DAY)
    Rubric.objects.create(series=corpus.series, name="Transport", position=1, method="broken")
    digest = build.start_digest(corpus, "Morning")
    with pytest.raises(Refusal):
        tasks.run_inline(build.build_jobs(digest))
    assert [job.state for job in Job.objects.order_by("id")] == ["done", "failed", "done"]
    assert digest.entries.count() == len(DAY)
    assert "Try again" in as_admin.get(f"/digests/{digest.pk}/").text

    Rubric.objects.update(method="auto")
    as_admin.post(f"/digests/{digest.pk}/retry/")
    run_queued()
    assert Digest.objects.get().state == "draft"


def test_the_demo_loads_once_and_shows_copies_follow_ups_and_cuts():
    digest = load_demo()
    tasks.run_inline(build.build_jobs(digest))
    assert load_demo() == digest
    composition = export.compose(digest)
    assert composition["counts"]["documents"] == len(DEMO)
    assert min(composition["counts"].values()) >= 10
    assert sum("[…]" in entry["text"] for entry in entries_in(composition)) >= 10
