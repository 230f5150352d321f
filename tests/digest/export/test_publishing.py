import json
import threading
from io import BytesIO
from zipfile import ZipFile

import docx
import pypdfium2
import pytest
from django.core.files.base import ContentFile
from django.db import connection
from docx.shared import Mm, Pt
from PIL import Image

from digest import export, jobs
from digest.errors import Refusal
from digest.models import Job, Series
from tests.drafts import do, draft_of, run_all, run_queued, story_with
from tests.files import TEXT_OF, in_order
from tests.samples import DAY, DEMO, SHARED

pytestmark = pytest.mark.django_db
READERS = TEXT_OF | {"html": bytes.decode}


def downloaded(client, issue, file_format):
    return client.get(f"/digests/{issue.pk}/files/{file_format}/").getvalue()


def set_up(client, series, **files):
    fields = {"name": "Daily", "language": "en", "time_zone": "UTC", "extract_length": 400}
    response = client.post(
        f"/series/{series.pk}/settings/", fields | {name: ContentFile(own, name="f") for name, own in files.items()}
    )
    series.refresh_from_db()
    return response.context["form"].errors if response.status_code == 200 else None


def saved(document):
    document.save(output := BytesIO())
    return output.getvalue()


def test_an_issue_has_every_part_in_every_format(as_admin, admin):
    draft = draft_of([row | {"published": f"2026-03-0{1 + n // 4}"} for n, row in enumerate(DAY)], "headlines")
    fish = story_with(draft, "Fish prices jump")
    do(draft, admin, "set_introduction", text="A windy day.")
    do(draft, admin, "set_headline", story=fish, text="Cod is off")
    do(draft, admin, "set_note", stories=[fish], text="Watch #this *closely*")
    do(draft, admin, "mark", stories=[fish], top=True)
    do(draft, admin, "set_appendix", on=True)
    export.publish(draft, admin)
    run_all()
    parts = [
        "Morning",
        "Issue 1",
        "1 March 2026 – 2 March 2026",
        "A windy day.",
        "Top stories",
        "Cod is off",
        "Contents",
        "Economy",
    ]
    parts += [
        "Also reported by",
        "Cod is off",
        "Herald",
        "full text",
        "Watch #this *closely*",
        "Full texts",
        SHARED,
        "back to the story",
        SHARED,
    ]
    for name, text_of in READERS.items():
        assert in_order(text_of(downloaded(as_admin, draft, name)), parts), name
    with pypdfium2.PdfDocument(downloaded(as_admin, draft, "pdf")) as pdf:
        assert {"Transport", "Cod is off", "Full texts"} <= {mark.get_title() for mark in pdf.get_toc()}
    body = docx.Document(BytesIO(downloaded(as_admin, draft, "docx"))).element
    assert set(body.xpath("//w:hyperlink/@w:anchor")) <= set(body.xpath("//w:bookmarkStart/@w:name"))
    assert body.xpath("//w:instrText[contains(., 'TOC')]")
    assert body.xpath("//w:lang/@w:val")[0] == "ru"


def test_a_correction_is_a_new_revision_and_the_old_one_is_kept(as_admin, admin, draft):
    export.publish(draft, admin)
    run_all()
    frozen = downloaded(as_admin, draft, "json")
    with pytest.raises(Refusal, match="published"):
        do(draft, admin, "set_title", text="Evening")
    with pytest.raises(Refusal, match="published already"):
        export.publish(draft, admin)
    correction = export.start_correction(draft)
    assert export.start_correction(draft) == correction
    do(correction, admin, "exclude_stories", stories=[story_with(correction, "New buses")])
    export.publish(correction, admin)
    run_all()
    old, new = json.loads(frozen), json.loads(downloaded(as_admin, correction, "json"))
    assert (new["wording"]["issue"], new["counts"]["documents"], old["counts"]["documents"]) == (
        "Issue 1, revision 2",
        7,
        8,
    )
    assert downloaded(as_admin, draft, "json") == frozen


def test_an_issue_is_mailed_once_and_the_result_is_shown(as_admin, admin, draft, mailbox):
    Series.objects.update(recipients=["a@example.org", "b@example.org"])
    mailbox.refused.add("b@example.org")
    as_admin.post(f"/digests/{draft.pk}/publish/", {"send": "on"})
    run_all()
    assert "550 No such mailbox" in as_admin.get(f"/digests/{draft.pk}/").text
    mailbox.refused.clear()
    as_admin.post(f"/digests/{draft.pk}/send/")
    Job.objects.filter(kind="deliver").update(state="queued")
    run_all()
    first, second = mailbox.messages
    assert (first["To"], second["To"]) == ("a@example.org", "b@example.org")
    assert [part.get_filename() for part in first.iter_attachments()] == ["morning-1.pdf", "morning-1.docx"]
    assert SHARED in first.get_body(["html"]).get_content()


def test_a_house_docx_supplies_the_page_the_styles_and_the_header(as_admin, draft):
    house = docx.Document()
    house.sections[0].page_width, house.styles["Heading 2"].font.size = Mm(148), Pt(19)
    for piece in ("Acme {{ti", "tle}} / {", "{period}}"):
        house.sections[0].header.paragraphs[0].add_run(piece)
    for text in ("Confidential", "{{ Digest }}", "The end"):
        house.add_paragraph(text)
    assert not set_up(as_admin, draft.series, new_template=saved(house))
    content = export.render(draft, "docx")
    document = docx.Document(BytesIO(content))
    assert (round(document.sections[0].page_width.mm), document.styles["Heading 2"].font.size) == (148, Pt(19))
    assert document.sections[0].header.paragraphs[0].text.startswith("Acme Morning / ")
    assert in_order(TEXT_OF["docx"](content), ["Confidential", "Morning", SHARED, "The end"])
    assert "{{" not in TEXT_OF["docx"](content)


def test_a_template_is_checked_when_it_arrives_and_the_starter_passes(as_admin, draft):
    def with_text(text):
        document = docx.Document()
        document.add_paragraph(text)
        return saved(document)

    for content, cause in (
        (b"PK", "not a DOCX"),
        (with_text("Hello"), "needs one paragraph"),
        (with_text("{{date}}"), "unknown marker"),
    ):
        assert cause in set_up(as_admin, draft.series, new_template=content)["new_template"][0]
    assert not set_up(as_admin, draft.series, new_template=as_admin.get(f"/series/{draft.series_id}/starter/").content)


def test_the_logo_is_in_the_pdf_and_the_docx(as_admin, draft):
    Image.new("RGB", (3000, 200), "red").save(picture := BytesIO(), "JPEG")
    assert set_up(as_admin, draft.series, new_logo=b"<svg/>")
    assert not set_up(as_admin, draft.series, new_logo=picture.getvalue())
    page = pypdfium2.PdfDocument(export.render(draft, "pdf"))[0]
    (logo,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert logo.get_bounds()[2] < page.get_width() - 50
    assert any(name.endswith(".png") for name in ZipFile(BytesIO(export.render(draft, "docx"))).namelist())


def test_a_character_that_no_font_has_is_named_and_not_boxed():
    warnings, draft = [], draft_of([{"title": "Sign \u0378", "text": "Greek λ stays."}])
    assert in_order(TEXT_OF["pdf"](export.render(draft, "pdf", warnings.append)), ["Sign ‹U+378›", "λ"])
    assert len(warnings) == 1


def test_a_very_long_pdf_is_set_like_a_short_one(monkeypatch):
    draft = draft_of(DEMO)
    usual = export.render(draft, "pdf")
    monkeypatch.setattr("digest.export.pdf.LONG", 0)
    lean = export.render(draft, "pdf")
    assert len(lean) < len(usual)
    assert TEXT_OF["pdf"](lean) == TEXT_OF["pdf"](usual)


@pytest.mark.parametrize("mode", ["headlines", "extracts", "full"])
def test_the_estimate_of_pages_is_near_the_pdf(mode):
    draft = draft_of(DEMO, mode)
    assert export.estimated_pages(draft) == pytest.approx(
        len(pypdfium2.PdfDocument(export.render(draft, "pdf"))), rel=0.2
    )


def test_cancelling_stops_the_mail(draft, admin, mailbox, transactional_db):
    class Cancelling(list):
        def append(self, message):
            super().append(message)
            (other := threading.Thread(target=lambda: (jobs.cancel(Job.objects.all()), connection.close()))).start()
            other.join()

    mailbox.messages = Cancelling()
    draft.series.recipients = ["a@news.example", "b@news.example"]
    draft.series.save()
    export.publish(draft, admin, send=True)
    run_queued()
    run_queued()
    assert len(mailbox.messages) == 1
