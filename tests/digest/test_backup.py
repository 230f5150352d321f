import stat
import threading
import zipfile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from digest import backup, export, search
from digest.backup import layout, saving
from digest.errors import Refusal
from digest.models import Digest, Document, IssueFile, Series, Story, User
from tests.drafts import do, draft_of, order_of, queue_import, run_all, story_with
from tests.samples import DAY, jsonl

pytestmark = pytest.mark.django_db(transaction=True)


def everything():
    """Rows by table, with each file's content in place of its name."""

    def content(name):
        with default_storage.open(name) as file:
            return file.read()

    found = {}
    for table, model in layout.models_at(layout.applied_migration()).items():
        files = layout.file_columns(model)
        found[table] = [
            row | {own: row[own] and content(row[own]) for own in files}
            for row in model.objects.order_by("pk").values()
        ]
    return found


def on_disk(settings):
    return {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}


@pytest.fixture
def saved(admin, tmp_path):
    issue, draft = draft_of(DAY), draft_of(DAY)
    export.publish(issue, admin)
    run_all()
    do(draft, admin, "set_note", stories=[story_with(draft, "New buses")], text="Ёлка\n\u2028«x»")
    draft.series.house_template.save("house.docx", ContentFile(export.starter_template(draft.series)))
    draft.series.members.add(admin)
    queue_import(jsonl(DAY[:2]))
    backup.save(path := tmp_path / "backup.zip")
    return path


def test_the_round_trip_keeps_every_row_and_file(saved, admin, settings):
    before, files, draft = everything(), len(on_disk(settings)), Digest.objects.get(state="draft")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    draft_of(DAY[:3])
    with pytest.raises(Refusal, match="--overwrite"):
        backup.restore(saved)
    backup.restore(saved, overwrite=True)
    assert (everything(), len(on_disk(settings))) == (before, files)
    assert len(search.search(draft.series, "storms").ids) == 3
    do(draft, admin, "undo")
    assert story_with(draft, "New buses").note == ""
    run_all()
    assert Series.objects.count() == 3
    assert order_of(draft_of(DAY)).keys() == order_of(draft).keys()


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("tables/digest_story.jsonl", lambda data: data[:-9], "damaged"),
        ("tables/digest_edit.jsonl", lambda data: b"", "should have 1 rows"),
        ("tables/digest_user.jsonl", lambda data: b"[99" + data[data.index(b",") :], "damaged"),
        ("manifest.json", lambda data: data.replace(b'backup": 1', b'backup": 99'), "later version"),
        ("manifest.json", lambda data: data.replace(b'migration": "0', b'migration": "9'), "later version"),
        ("manifest.json", lambda data: b"{}", "not a Svodka backup"),
    ],
)
def test_a_bad_backup_changes_nothing(saved, settings, member, change, cause):
    with zipfile.ZipFile(saved) as good, zipfile.ZipFile(bad := saved.with_name("bad.zip"), "w") as archive:
        for name in good.namelist():
            archive.writestr(name, change(good.read(name)) if name == member else good.read(name))
    User.objects.create_user("later")
    before = everything(), on_disk(settings)
    with pytest.raises(Refusal, match=cause):
        backup.restore(bad, overwrite=True)
    assert (everything(), on_disk(settings)) == before


def test_a_backup_sees_one_moment_and_blocks_nobody(saved, monkeypatch):
    def elsewhere():
        draft_of(DAY)
        connection.close()

    def write_table(model, archive, original=saving._write_table):
        if model.__name__ == "Document":
            (writer := threading.Thread(target=elsewhere)).start()
            writer.join()
        return original(model, archive)

    before = everything()
    monkeypatch.setattr(saving, "_write_table", write_table)
    backup.save(saved)
    assert Document.objects.count() == 3 * len(DAY)
    backup.restore(saved, overwrite=True)
    assert everything() == before


def test_a_new_story_never_takes_the_id_of_an_excluded_one(admin, tmp_path):
    draft = draft_of(DAY)
    before, last = order_of(draft), Story.objects.latest("id")
    do(draft, admin, "exclude_stories", stories=[last])
    backup.save(path := tmp_path / "backup.zip")
    backup.restore(path, overwrite=True)
    draft_of(DAY)
    do(draft, admin, "undo")
    assert order_of(draft) == before


def test_a_restore_sends_no_mail_again(admin, tmp_path, mailbox):
    issue = draft_of(DAY)
    Series.objects.update(recipients=["desk@news.example"])
    export.publish(issue, admin, send=True)
    backup.save(path := tmp_path / "backup.zip")
    run_all()
    backup.restore(path, overwrite=True)
    run_all()
    assert (len(mailbox.messages), issue.files.count()) == (1, 4)


def test_files_that_a_repacked_backup_lacks_are_kept_where_they_are(saved):
    with zipfile.ZipFile(saved) as good, zipfile.ZipFile(repacked := saved.with_name("again.zip"), "w") as archive:
        archive.mkdir("files")
        for name in (name for name in good.namelist() if not name.startswith("files/")):
            archive.writestr(name, good.read(name))
    before = everything()
    assert (backup.restore(repacked, overwrite=True), everything()) == (set(), before)


def test_a_lost_file_is_named_and_the_rest_is_saved(saved):
    default_storage.delete(name := IssueFile.objects.first().file.name)
    assert backup.save(saved) == {name}
    assert layout.manifest_of(saved).tables["digest_document"].rows == 2 * len(DAY)


def test_another_kind_of_file_is_not_overwritten(tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(Refusal, match="not a backup"):
        backup.save(path)
    assert path.read_text() == "mine"
