"""PDF, set by Typst from one fixed template. Users' text reaches it only as JSON data."""

import json
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from digest.export.composition import Composition
from digest.export.grids import grids_of
from digest.export.house import House

TEMPLATE = Path(__file__).with_name("digest.typ")
TIME_LIMIT_SECONDS = 900
COMPILE = "import os, sys, typst; typst.compile(sys.argv[1], sys.argv[2]); os._exit(0)"
# Anything but what the built-in font is known to have.
UNUSUAL = re.compile("[^\0-\x7f\xa0-\xffА-яЁё–—‘’“”„•…№€]")
UNUSED_FIELDS = {"paragraphs", "pieces", "label", "published", "document"}
MOST_NAMED = 10
LONG = 4_000_000  # characters of data: about a thousand pages


def render_pdf(composition: Composition, house: House) -> bytes:
    cards = (card for section in composition["sections"] for card in section["stories"] if card["table"])
    grids = {card["id"]: grids_of(card, composition["wording"]) for card in cards}
    data = json.dumps(_lean({**composition, "grids": grids}), ensure_ascii=False)
    if missing := missing_characters(data):
        message = _("The PDF shows codes for %(characters)s: no font on the server has them. Install the Noto fonts.")
        house.warn(message % {"characters": " ".join(missing[:MOST_NAMED]) + "…" * (len(missing) > MOST_NAMED)})
    with TemporaryDirectory(prefix="svodka-") as name:
        folder = Path(name)
        (folder / "digest.json").write_text(data, encoding="utf-8")
        look = {"missing": "".join(missing), "logo": bool(house.logo), "is_long": len(data) > LONG}
        (folder / "house.json").write_text(json.dumps(look), encoding="utf-8")
        (folder / "logo.png").write_bytes(house.logo or b"")
        # In a process of its own, because Typst keeps hundreds of megabytes after each run.
        # -P keeps the current folder off the import path.
        command = [sys.executable, "-P", "-c", COMPILE, shutil.copy(TEMPLATE, folder), folder / "digest.pdf"]
        subprocess.run(command, timeout=TIME_LIMIT_SECONDS, check=True)
        return (folder / "digest.pdf").read_bytes()


def missing_characters(text: str) -> list[str]:
    """Those that Typst would print as boxes. It tells only when asked for PDF/A, which forbids them."""
    import typst

    drawn = (
        character for character in set(UNUSUAL.findall(text)) if unicodedata.category(character) not in ("Cf", "Zs")
    )
    characters = sorted(character for character in drawn if "VARIATION SELECTOR" not in unicodedata.name(character, ""))
    probe = "\n".join(f'#par("\\u{{{ord(character):x}}}")' for character in characters)
    try:
        if characters:
            typst.compile(probe.encode(), pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        named = re.findall(r'the text `"(?:\\u\{(\w+)\}|(.))"` could not be displayed', error.diagnostic)
        return sorted({character or chr(int(code, 16)) for code, character in named})
    return []


def _lean(value: object) -> object:
    if isinstance(value, dict):
        return {name: _lean(own) for name, own in value.items() if name not in UNUSED_FIELDS}
    return list(map(_lean, value)) if isinstance(value, list) else value
