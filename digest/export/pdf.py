"""PDF, set by Typst from one fixed template. Users' text reaches it only as JSON data."""

import json
import subprocess
import sys
from pathlib import Path

from digest.export.composition import Composition

TEMPLATE = Path(__file__).with_name("digest.typ")
TIME_LIMIT_SECONDS = 900
COMPILE = """
import sys, typst
sys.stdout.buffer.write(typst.compile(sys.argv[1], sys_inputs={"digest": sys.stdin.buffer.read().decode()}))
"""


def render_pdf(composition: Composition) -> bytes:
    # In a process of its own, because Typst keeps hundreds of megabytes after each run.
    # -P keeps the current folder off the import path.
    command = [sys.executable, "-P", "-c", COMPILE, str(TEMPLATE)]
    data = json.dumps(composition, ensure_ascii=False).encode()
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, timeout=TIME_LIMIT_SECONDS, check=True).stdout
