import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from digest.models import Digest, Document, Job, Series, Story, User
from tests.drafts import draft_of, run_queued

pytestmark = pytest.mark.django_db

SCRIPT = "<script>alert(1)</script>"


def upload(client, content, **answers):
    """Takes any preview as it was guessed."""
    url = client.post("/upload/", {"files": SimpleUploadedFile("day.csv", content)}).url
    if form := client.get(url).context["form"]:
        client.post(url, {field.name: field.initial or "" for field in form} | answers)
    run_queued()
    return client.get(url, follow=True).text


def test_the_report_lists_what_was_skipped(as_admin):
    page = upload(as_admin, b"title,text,views\nOne,Fine,3\n,,4\n")
    assert "<td>row 3</td><td>has no title and no text</td>" in page
    assert "Columns not used: views" in page


def test_an_ambiguous_date_is_asked_about_and_the_form_can_answer(as_admin):
    content = b"text,date\nOne,03/04/2026\n"
    assert "Nothing was stored" in upload(as_admin, content)
    assert "4 March 2026" in upload(as_admin, content, date_order="MDY")


def test_an_empty_upload_is_refused_in_the_form(as_admin):
    assert "file is empty" in as_admin.post("/upload/", {"files": SimpleUploadedFile("day.csv", b"")}).text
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
            f"/stories/{Story.objects.get().pk}/",
            f"/series/{digest.series_id}/search/",
            f"/series/{digest.series_id}/rubrics/",
            f"/documents/{Document.objects.first().pk}/",
        )
    ]
    for page in [
        *pages,
        upload(as_admin, f"x{SCRIPT}".encode()),
        upload(as_admin, f"text,{SCRIPT}\nx,x".encode()),
    ]:
        assert "&lt;script&gt;" in page
        assert SCRIPT not in page
        assert "javascript:" not in page


def test_the_editor_says_what_is_scored_and_what_cannot_be(as_admin, draft):
    page = as_admin.get(f"/digests/{draft.pk}/state/").text
    assert "4 of 6 scored" in page
    assert "there is only one class here" in page


def test_without_gold_classes_there_are_no_scores(as_admin):
    assert "measures" not in as_admin.get(f"/digests/{draft_of([{'text': 'Port'}]).pk}/").text


def test_pages_follow_the_browsers_language(as_admin, draft):
    assert "оценено 4 из 6" in str(
        as_admin.get(f"/digests/{draft.pk}/state/", headers={"Accept-Language": "ru"}).json()
    )


@pytest.mark.parametrize("body", ["", "[", "{}", '{"action": []}', '{"action": "move", "stories": [1e40]}'])
def test_a_malformed_edit_is_refused(as_admin, draft, body):
    assert as_admin.post(f"/digests/{draft.pk}/edits/", body, "application/json").status_code == 409


def test_renaming_and_reordering_rubrics_reaches_the_draft(as_admin, draft):
    transport, economy = draft.series.rubrics.all()
    as_admin.post(f"/rubrics/{transport.pk}/", {"name": "Roads", "method": "hier", "similarity": "tfidf"})
    as_admin.post(f"/rubrics/{economy.pk}/move/", {"up": ""})
    assert [section.name for section in draft.sections.all()] == ["Economy", "Roads"]
    assert draft.series.rubrics.last().method == "hier"


def test_an_export_is_still_offered_after_a_reload(as_admin, draft):
    as_admin.post(f"/digests/{draft.pk}/exports/", {"file_format": "docx"})
    run_queued()
    assert "download>morning.docx" in as_admin.get(f"/digests/{draft.pk}/").text


def test_deleting_a_series_takes_everything_in_it_but_a_corpus_in_use_stays(as_admin, draft):
    as_admin.post(f"/corpora/{draft.corpus_id}/delete/")
    assert Document.objects.exists()
    as_admin.post(f"/series/{draft.series_id}/delete/")
    assert not any(model.objects.exists() for model in (Series, Document, Digest, Job))


def test_an_admin_cannot_shut_themselves_out(as_admin, admin):
    as_admin.post(f"/admin/users/{admin.pk}/", {"username": "chief", "role": "reader"})
    assert (User.objects.get().username, User.objects.get().is_admin) == ("chief", True)


def test_a_job_is_cancelled_and_tried_again_from_the_jobs_page(as_admin, draft):
    as_admin.post(f"/digests/{draft.pk}/exports/", {"file_format": "json"})
    job = Job.objects.get(kind="export")
    as_admin.post("/admin/jobs/", {"cancel": job.pk})
    run_queued()
    assert "Cancelled." in as_admin.get("/admin/jobs/?state=failed").text
    as_admin.post("/admin/jobs/", {"retry": job.pk})
    run_queued()
    assert as_admin.get(f"/exports/{job.pk}/file/").status_code == 200


def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
