"""PDF, set by Typst from one fixed template. Users' text reaches it only as JSON data."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from digest.export.composition import Composition

TEMPLATE = Path(__file__).with_name("digest.typ")
TIME_LIMIT_SECONDS = 900
COMPILE = "import sys, typst; sys.stdout.buffer.write(typst.compile(sys.argv[1]))"


def render_pdf(composition: Composition) -> bytes:
    with TemporaryDirectory(prefix="svodka-") as folder:
        Path(folder, "digest.json").write_text(json.dumps(composition, ensure_ascii=False), encoding="utf-8")
        # In a process of its own, because Typst keeps hundreds of megabytes after each run.
        # -P keeps the current folder off the import path.
        command = [sys.executable, "-P", "-c", COMPILE, shutil.copy(TEMPLATE, folder)]
        return subprocess.run(command, stdout=subprocess.PIPE, timeout=TIME_LIMIT_SECONDS, check=True).stdout
