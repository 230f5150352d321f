"""What earlier versions stored opens whole. Never change a folder of tests/stored; add one for a new format."""

import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.client import MAKE_TOKEN, Client
from tests.drafts import entries_in
from tests.server import Server, run_svodka

VERSIONS = pytest.mark.parametrize(
    "stored", sorted(Path(__file__).parent.parent.glob("stored/*")), ids=lambda own: own.name
)


def assert_opens(stored, folder, **settings):
    """`expected.json` has each digest's headlines and texts, as that version printed them."""
    with Server(folder, **settings) as server:
        api = Client(
            server.url, run_svodka("shell", "--no-imports", "-c", MAKE_TOKEN, cwd=folder, **settings).stdout.strip()
        )
        for digest, expected in json.loads((stored / "expected.json").read_text(encoding="utf-8")).items():
            composition = api.get(f"/digests/{digest}/composition")
            assert [[entry["title"], entry["text"]] for entry in entries_in(composition)] == expected
        with ZipFile(stored / "backup.zip") as archive:
            files = [archive.read(name) for name in archive.namelist()]
        assert api.send("GET", "/digests/1/files/pdf").content in files
        assert api.get("/series/1/documents?q=storms")["count"] == 3
        api.post("/digests/2/edits", action="set_title", text="Evening")
        assert b"Evening" in api.export(2, "html")


@VERSIONS
def test_a_data_folder_opens(stored, tmp_path):
    shutil.unpack_archive(stored / "data.zip", tmp_path / "data")
    assert_opens(stored, tmp_path)


@VERSIONS
def test_a_backup_moves_to_postgresql_and_back(stored, tmp_path, postgres):
    (team := tmp_path / "team").mkdir()
    settings = {"DATABASE_URL": postgres.new_database()}
    assert run_svodka("restore", stored / "backup.zip", cwd=team, **settings).stderr == ""
    assert run_svodka("backup", tmp_path / "again.zip", cwd=team, **settings).stderr == ""
    assert_opens(stored, team, **settings)
    assert run_svodka("restore", "again.zip", cwd=tmp_path).stderr == ""
    assert_opens(stored, tmp_path)
