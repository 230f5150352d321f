"""Time the whole path on a JSON Lines file, by command and in the browser.

python -m tests.benchmarks.path FILE
"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.editor import report, signed_in
from tests.browser import driving
from tests.server import SVODKA


@contextmanager
def timed(step):
    start = time.perf_counter()
    yield
    report(step, f"{time.perf_counter() - start:.2f} s")


def by_command(corpus, folder):
    for file_format in ("docx", "pdf"):
        with timed(f"svodka build, {file_format}"):
            process = subprocess.Popen([*SVODKA, "build", corpus, "-o", folder / f"digest.{file_format}"])
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        report("  peak memory", f"{usage.ru_maxrss / 1024:.0f} MB")


def in_browser(corpus, page):
    with timed("upload and import"):
        driving.upload(page, corpus.name, corpus.read_bytes())
        page.wait_for_selector("#report")
    with timed("build"):
        driving.make_digest(page)
    with timed("publish in every format"):
        driving.press(page, "Publish…")
        page.wait_for_selector("#dialog form")
        for agreement in page.locator("[name=leave_unsorted]").all():
            agreement.check()
        driving.press(page, "Publish")
        page.wait_for_selector("#issue:not(:has(progress))")


def main(corpus):
    with TemporaryDirectory() as folder:
        by_command(corpus, Path(folder))
        with signed_in(Path(folder)) as (_server, page):
            in_browser(corpus, page)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
