import stat
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import Request, urlopen

from tests.server import Server, run_svodka, wait_for

PROJECT = Path(__file__).parent.parent.parent


def test_a_first_start_creates_private_files_and_a_second_server_is_refused(tmp_path):
    with Server(tmp_path) as server:
        for name in ("secret_key", "settings.env", "svodka.sqlite3"):
            assert stat.S_IMODE((tmp_path / "data" / name).stat().st_mode) == 0o600
        assert "already running" in run_svodka("serve", "--port", 0, cwd=tmp_path).stderr
        (tmp_path / "other").mkdir()
        assert "Cannot listen" in run_svodka("serve", "--port", server.port, cwd=tmp_path / "other").stderr
        server.process.terminate()
        assert server.process.wait(60) == 0


def test_the_schedule_finds_a_job_that_another_process_wrote(tmp_path):
    with Server(tmp_path) as server:
        run_svodka("shell", "-c", "from digest.demo import load_demo; load_demo()", cwd=tmp_path)
        assert wait_for(lambda: server.query("select 1 from digest_digest where state = 'draft'"))


def test_the_wheel_works_from_another_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=PROJECT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    launch = "import digest.cli as cli, os; assert cli.__file__.startswith(os.environ['PYTHONPATH']); cli.main()"
    installed = {"command": [sys.executable, "-c", launch], "PYTHONPATH": str(tmp_path / "site")}

    assert "demo is loaded" in run_svodka("demo", cwd=tmp_path, **installed).stdout
    run_svodka("build", "site/digest/demo/articles.jsonl", "-o", "out.pdf", cwd=tmp_path, **installed)
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
    with Server(tmp_path, **installed) as server:
        assert "Создать администратора" in get(server.setup_link)
        assert "pointerdown" in get(f"{server.url}/static/svodka/editor/drag.js")


def get(url):
    with urlopen(Request(url, headers={"Accept-Language": "ru"})) as response:
        return response.read().decode()
