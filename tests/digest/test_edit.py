import uuid

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from digest import edit, export, tasks
from digest.errors import Refusal
from digest.models import Job, Story
from tests.drafts import draft_of, order_of, printed_texts, story_with, titles_in
from tests.samples import DAY, DEMO, SHARED

pytestmark = pytest.mark.django_db


def scores(digest):
    return edit.score_sections(digest.sections.all(), edit.class_colours(digest))


@given(moves=st.lists(st.tuples(*[st.integers(0, 99)] * 3), max_size=8))
def test_after_any_moves_nothing_is_lost_no_job_undoes_them_and_no_fact_vanishes(draft, admin, moves):
    with transaction.atomic():
        sections, expected = list(draft.sections.all()), order_of(draft)
        ids = sorted(Story.objects.values_list("id", flat=True))
        for which, where, place in moves:
            story, section = Story.objects.get(pk=ids[which % len(ids)]), sections[where % 2]
            expected[story.section.name].remove(story.pk)
            target = expected[section.name]
            place %= len(target) + 1
            edit.move_story(story, section_id=section.pk, after_id=target[place - 1] if place else None, by=admin)
            target.insert(place, story.pk)
        Job.objects.filter(kind="arrange").update(state="queued")
        tasks.run_inline(Job.objects.all())

        assert order_of(draft) == expected
        assert titles_in(export.compose(draft)) == sorted(row["title"] for row in DAY)
        printed = " ".join(printed_texts(draft).values())
        assert all(sentence in printed for row in DAY for sentence in row["text"].split(". "))
        assert printed.count(SHARED) == 1
        transaction.set_rollback(True)


def test_a_gap_never_runs_out(draft, admin):
    section = draft.sections.first()
    expected = order_of(draft)[section.name]
    for _ in range(120):
        expected.insert(1, expected.pop(2))
        edit.move_story(Story.objects.get(pk=expected[1]), section_id=section.pk, after_id=expected[0], by=admin)
        assert order_of(draft)[section.name] == expected


def test_a_move_is_recorded_and_a_request_sent_twice_is_applied_once(draft, admin):
    transport, economy = draft.sections.all()
    story, request_id = story_with(draft, "New buses"), uuid.uuid4()
    edit.move_story(story, section_id=economy.pk, after_id=None, by=admin, request_id=request_id)
    edit.move_story(story, section_id=transport.pk, after_id=None, by=admin)
    edit.move_story(story, section_id=economy.pk, after_id=None, by=admin, request_id=request_id)
    assert story_with(draft, "New buses").section == transport
    record = draft.edits.get(request_id=request_id, actor=admin)
    assert [side[f"story:{story.pk}"]["section_id"] for side in (record.before, record.after)] == [
        transport.pk,
        economy.pk,
    ]


def test_a_move_to_a_place_that_is_not_there_changes_nothing(draft, admin):
    before, story = order_of(draft), story_with(draft, "New buses")
    for section_id, after_id in [
        (draft_of(DAY).sections.first().pk, None),
        (story.section_id, story_with(draft, "Fish prices jump").pk),
        (story.section_id, story.pk),
    ]:
        with pytest.raises(Refusal):
            edit.move_story(story, section_id=section_id, after_id=after_id, by=admin)
    assert (order_of(draft), draft.edits.count()) == (before, 0)


def test_a_drop_reads_no_text_and_needs_no_more_queries_in_a_large_draft(draft, as_admin):
    def queries(digest):
        story = digest.sections.first().stories.last()
        with CaptureQueriesContext(connection) as captured:
            assert as_admin.post(f"/stories/{story.pk}/move/", {"section_id": story.section_id}).status_code == 200
        return [query["sql"] for query in captured]

    small, large = queries(draft), queries(draft_of(DEMO))
    assert len(small) == len(large)
    assert not any('"digest_document"."text"' in sql for sql in large)


def test_scores_leave_out_copies_and_unlabelled_texts(draft, admin):
    previous, section = None, draft.sections.first()
    for title in ("Drivers walk out", "Storm closes port", "New buses", "Timetable thinned"):
        story = story_with(draft, title)
        edit.move_story(story, section_id=section.pk, after_id=previous, by=admin)
        previous = story.pk
    score = scores(draft)[0]
    assert (score.classes, score.documents) == (["rail", "port", "port", "rail"], 6)
    assert (score.dispersion, score.chance, score.agreement) == (0.2, 0.3, 0.5)
    assert {band.label: band.runs for band in score.bands} == {"rail": [(0, 1), (3, 1)], "port": [(1, 2)]}


@pytest.mark.parametrize(
    ("labels", "reason"), [("aa", "only one class"), ("ab", "a single text"), (["", ""], "no text here has")]
)
def test_an_undefined_score_says_why(labels, reason):
    digest = draft_of({"text": text, "label": label} for text, label in zip(("Port", "Bank"), labels, strict=True))
    assert reason in scores(digest)[0].undefined_because


def test_an_added_rubric_joins_the_series_once(draft, admin):
    edit.add_section(draft, "Спорт", by=admin)
    with pytest.raises(Refusal, match="already has"):
        edit.add_section(draft, "СПОРТ", by=admin)
    assert (
        list(order_of(draft))
        == [rubric.name for rubric in draft.series.rubrics.all()]
        == ["Transport", "Economy", "Спорт"]
    )
