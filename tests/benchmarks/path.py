"""Time the whole path on a corpus file, by command and in the browser.

python -m tests.benchmarks.path FILE
"""

import os
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser import driving
from tests.server import SVODKA, Server

DROPS = 40


@contextmanager
def timed(step):
    start = time.perf_counter()
    yield
    print(f"{step:28}{time.perf_counter() - start:8.2f} s", flush=True)


def by_command(corpus, folder):
    for file_format in ("docx", "pdf"):
        with timed(f"svodka build, {file_format}"):
            process = subprocess.Popen([*SVODKA, "build", corpus, "-o", folder / f"digest.{file_format}"])
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        print(f"{'  peak memory':28}{usage.ru_maxrss / 1024:8.0f} MB")


def in_browser(corpus, page):
    with timed("upload and import"):
        driving.upload(page, corpus.name, corpus.read_bytes())
        page.wait_for_selector("#report")
    with timed("build"):
        driving.make_digest(page)
    with timed("open the editor"):
        page.reload()
        page.wait_for_selector(".card[tabindex='0']")
    card = page.query_selector(".card")
    for _ in range(DROPS):
        with page.expect_response("**/cards/*"):
            card.press("Shift+ArrowDown")
    for step, url in (("save a move", "/move/"), ("refresh the cards", "/cards/")):
        requests = page.evaluate("performance.getEntriesByType('resource').map(entry => [entry.name, entry.duration])")
        slow = statistics.quantiles([duration for name, duration in requests if url in name], n=20)[-1]
        print(f"{step + ', p95':28}{slow / 1000:8.3f} s")
    for file_format in ("docx", "pdf"):
        with timed(f"export {file_format}"):
            driving.download(page, file_format)


def main(corpus):
    with TemporaryDirectory() as folder:
        by_command(corpus, Path(folder))
        with Server(Path(folder)) as server, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=driving.CHROMIUM).new_page(locale="en")
            page.set_default_timeout(600_000)
            driving.create_admin(page, server)
            in_browser(corpus, page)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
