import pytest
from django.contrib import admin as administration
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from digest.models import Digest, Document, Job, Series, Story, User
from tests.drafts import draft_of, run_queued
from tests.samples import jsonl

pytestmark = pytest.mark.django_db

SCRIPT = "<script>alert(1)</script>"


def upload(client, content, **fields):
    response = client.post("/upload/", {"upload": SimpleUploadedFile("day.csv", content)} | fields)
    assert "<progress" in client.get(response.url).text
    run_queued()
    return client.get(response.url, follow=True).text


def test_the_report_lists_what_was_skipped(as_admin):
    page = upload(as_admin, b"title,text,views\nOne,Fine,3\n,,4\n")
    assert "<td>row 3</td><td>has no title and no text</td>" in page
    assert "Columns not used: views" in page


def test_an_ambiguous_date_is_asked_about_and_the_form_can_answer(as_admin):
    content = b"text,date\nOne,03/04/2026\n"
    assert "Nothing was stored" in upload(as_admin, content)
    assert "4 March 2026" in upload(as_admin, content, date_order="MDY")


def test_an_empty_upload_is_refused_in_the_form(as_admin):
    assert "file is empty" in as_admin.post("/upload/", {"upload": SimpleUploadedFile("day.csv", b"")}).text
    assert not Job.objects.exists()


def test_users_text_stays_text_on_every_page(as_admin):
    row = dict.fromkeys(("title", "text", "outlet", "rubric", "label"), SCRIPT) | {"url": "javascript:alert(1)"}
    digest = draft_of([row, row | {"outlet": f"{SCRIPT}2"}])
    pages = [
        as_admin.get(url).text
        for url in (
            f"/corpora/{digest.corpus_id}/",
            f"/digests/{digest.pk}/",
            f"/digests/{digest.pk}/cards/?stories={Story.objects.get().pk}",
            f"/documents/{Document.objects.first().pk}/",
        )
    ]
    for page in [
        *pages,
        upload(as_admin, f"x{SCRIPT}".encode()),
        upload(as_admin, jsonl([{"text": "x", SCRIPT: "x"}])),
    ]:
        assert "&lt;script&gt;" in page
        assert SCRIPT not in page
        assert "javascript:" not in page


def test_the_editor_says_what_is_scored_and_what_cannot_be(as_admin, draft):
    page = as_admin.get(f"/digests/{draft.pk}/").text
    assert "4 of 6 scored" in page
    assert "there is only one class here" in page


def test_without_gold_classes_there_are_no_scores(as_admin):
    assert "measures" not in as_admin.get(f"/digests/{draft_of([{'text': 'Port'}]).pk}/").text


def test_pages_follow_the_browsers_language(as_admin, draft):
    assert "оценено 4 из 6" in as_admin.get(f"/digests/{draft.pk}/", headers={"Accept-Language": "ru"}).text


@pytest.mark.parametrize(
    "fields", [{}, {"section_id": "x"}, {"section_id": 10**30}, {"section_id": 1, "after_id": 10**30}]
)
def test_a_malformed_move_is_refused(as_admin, draft, fields):
    assert as_admin.post(f"/stories/{Story.objects.first().pk}/move/", fields).status_code == 409


def test_every_administration_page_opens(as_admin, draft):
    for model in administration.site._registry:
        listing = f"/admin/digest/{model._meta.model_name}/"
        for url in (listing, f"{listing}{model.objects.first().pk}/change/"):
            assert as_admin.get(url).status_code == 200


def test_renaming_and_reordering_rubrics_reaches_the_draft(as_admin, draft):
    fields = {"name": "Daily", "language": "en", "time_zone": "UTC", "extract_length": 400}
    fields |= {"rubrics-TOTAL_FORMS": 2, "rubrics-INITIAL_FORMS": 2}
    for row, (rubric, name) in enumerate(zip(draft.series.rubrics.all(), ("Roads", "Money"), strict=True)):
        fields |= {f"rubrics-{row}-id": rubric.pk, f"rubrics-{row}-name": name, f"rubrics-{row}-position": 5 - row}
        fields |= {f"rubrics-{row}-method": "hier", f"rubrics-{row}-similarity": "tfidf"}
    as_admin.post(f"/admin/digest/series/{draft.series_id}/change/", fields)
    assert [section.name for section in draft.sections.all()] == ["Money", "Roads"]
    assert {rubric.method for rubric in draft.series.rubrics.all()} == {"hier"}


def test_an_export_is_still_offered_after_a_reload(as_admin, draft):
    as_admin.post(f"/digests/{draft.pk}/exports/", {"file_format": "docx"})
    run_queued()
    assert "download>morning.docx" in as_admin.get(f"/digests/{draft.pk}/").text


def test_deleting_a_series_takes_everything_in_it_but_a_corpus_in_use_stays(as_admin, draft):
    as_admin.post(f"/admin/digest/corpus/{draft.corpus_id}/delete/", {"post": "yes"})
    assert Document.objects.exists()
    as_admin.post(f"/admin/digest/series/{draft.series_id}/delete/", {"post": "yes"})
    assert not any(model.objects.exists() for model in (Series, Document, Digest, Job))


def test_an_admin_cannot_delete_their_own_account(as_admin, admin):
    as_admin.post("/admin/digest/user/", {"action": "delete_selected", "_selected_action": admin.pk, "post": "yes"})
    assert User.objects.exists()


def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
