import json

import pytest

from tests.drafts import titles_in
from tests.files import TEXT_OF
from tests.samples import DAY, jsonl
from tests.server import run_svodka


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "day.jsonl").write_bytes(jsonl(DAY))
    return tmp_path


def test_read_prints_json_lines_and_tells_of_skips_apart(folder):
    (folder / "day.csv").write_bytes("Заголовок;Дата;СМИ\nМост закрыт;03.04.2026;Вестник\n;;Курьер\n".encode("cp1251"))
    done = run_svodka("read", "day.csv", cwd=folder, PYTHONIOENCODING="ascii")
    assert json.loads(done.stdout) == {
        "title": "Мост закрыт",
        "text": "",
        "outlet": "Вестник",
        "url": "",
        "published": "2026-04-03T00:00:00+00:00",
        "label": None,
        "rubric": None,
    }
    assert "row 3 skipped" in done.stderr


def test_build_joins_files_and_never_touches_the_stored_data(folder):
    (folder / "late.csv").write_text("title,text\nLate news,The bridge has reopened.\n")
    elsewhere = {"DATABASE_URL": f"sqlite:///{folder}/real.sqlite3", "REDIS_URL": "unknown://"}
    done = run_svodka(
        "build", "day.jsonl", "late.csv", "-o", "out.json", "--text", "headlines", cwd=folder, **elsewhere
    )
    exported = json.loads((folder / "out.json").read_bytes())
    assert done.stdout.startswith("out.json: 9 documents")
    assert titles_in(exported) == sorted(["Late news", *(row["title"] for row in DAY)])
    assert exported["text_mode"] == "headlines"
    assert {path.name for path in folder.iterdir()} == {"day.jsonl", "late.csv", "out.json"}


@pytest.mark.parametrize("file_format", TEXT_OF)
def test_build_ignores_python_files_in_the_current_folder(folder, file_format):
    for module in ("typst", "docx", "scipy"):
        (folder / f"{module}.py").write_text("raise SystemExit(9)")
    run_svodka("build", "day.jsonl", "-o", f"out.{file_format.upper()}", cwd=folder)
    assert "Ёлки подорожали" in TEXT_OF[file_format]((folder / f"out.{file_format.upper()}").read_bytes())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.csv -o out.pdf", "missing.csv: No such file"),
        ("day.jsonl -o out.txt", "ends in .pdf"),
        ("day.jsonl -o nowhere/out.pdf", "does not exist"),
        ("day.json -o day.json", "overwrite an input"),
    ],
)
def test_build_names_what_is_wrong(folder, arguments, cause):
    done = run_svodka("build", *arguments.split(), cwd=folder)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr


def test_compare_prints_the_tables_and_stores_nothing(folder):
    done = run_svodka("compare", "day.jsonl", "--method", "auto,HIER", "--similarity", "tfidf", cwd=folder)
    first_words = [line.split("   ")[0] for line in done.stdout.splitlines()]
    assert first_words[:5] == ["Normalized dispersion", "Auto", "HIER", "Chance", ""]
    assert first_words[-4:] == ["Seconds", "Auto", "HIER", "Similarity matrix"]
    assert {path.name for path in folder.iterdir()} == {"day.jsonl"}
