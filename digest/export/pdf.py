"""PDF, set by Typst from one fixed template. Users' text reaches it only as JSON data."""

import json
import subprocess
import sys
from pathlib import Path

from digest.export.composition import Composition
from digest.export.grids import grids_of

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
    cards = (card for section in composition["sections"] for card in section["stories"] if card["table"])
    grids = {card["id"]: grids_of(card, composition["wording"]) for card in cards}
    data = json.dumps({**composition, "grids": grids}, ensure_ascii=False).encode()
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, timeout=TIME_LIMIT_SECONDS, check=True).stdout
