"""A series' own look: its DOCX template and its logo."""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from io import BytesIO
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile, ZipFile

import docx
from django.utils.translation import gettext as _
from docx.document import Document
from docx.oxml.ns import qn
from lxml.etree import LxmlError

from digest.errors import Refusal
from digest.export.word_styles import add_missing_styles, blank_document
from digest.models import Series

BODY = "digest"
MARKERS = (BODY, "title", "issue", "period")
MARKER = re.compile(r"\{\{\s*(\w*)\s*\}\}")
MOST_BYTES = 30_000_000  # of a template once unpacked, and of a logo
LOGO_PIXELS, MOST_PIXELS = (1200, 400), 50_000_000
DAMAGE = (
    BadZipFile,
    zlib.error,
    LxmlError,
    KeyError,
    ValueError,
    AttributeError,
    EOFError,
    NotImplementedError,
    RuntimeError,
)


class House(NamedTuple):
    template: bytes | None
    logo: bytes | None  # a PNG
    warn: Callable[[str], None]


def house_of(series: Series, warn: Callable[[str], None]) -> House:
    template = None
    if series.house_template:
        with series.house_template.open("rb") as file:
            template = file.read()
    return House(template, bytes(series.logo) if series.logo else None, warn)


def starter_template(series: Series) -> bytes:
    output = BytesIO()
    blank_document(series.language, bytes(series.logo) if series.logo else None).save(output)
    return output.getvalue()


def checked_template(file: IO[bytes]) -> bytes:
    content = file.read(MOST_BYTES + 1)
    try:
        if (
            len(content) > MOST_BYTES
            or sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()) > MOST_BYTES
        ):
            raise Refusal(_("A template may hold at most %(size)d MB.") % {"size": MOST_BYTES // 1_000_000})
        document = docx.Document(BytesIO(content))
        add_missing_styles(document)
        found = [name.lower() for paragraph in _paragraphs(document) for name in MARKER.findall(_text_of(paragraph))]
    except DAMAGE as error:
        raise Refusal(_("This is not a DOCX file. In Word, save it as “Word Document”, without macros.")) from error
    if unknown := set(found).difference(MARKERS):
        message = _("The template has the unknown marker {{%(name)s}}. These are known: %(known)s.")
        raise Refusal(message % {"name": min(unknown), "known": ", ".join(f"{{{{{name}}}}}" for name in MARKERS)})
    if found.count(BODY) != 1 or body_marker(document) is None:
        raise Refusal(_("The template needs one paragraph, outside any table, that holds only {{digest}}."))
    return content


def checked_logo(file: IO[bytes]) -> bytes:
    """As a PNG of modest size."""
    from PIL import Image, ImageOps

    output, refusal = BytesIO(), Refusal(_("The logo must be a PNG or JPEG picture of at most 50 megapixels."))
    try:
        with Image.open(BytesIO(file.read(MOST_BYTES)), formats=("PNG", "JPEG")) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise refusal
            picture.thumbnail(LOGO_PIXELS)
            ImageOps.exif_transpose(picture).convert("RGBA").save(output, "PNG")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise refusal from error
    return output.getvalue()


def body_marker(document: Document) -> Any:
    markers = ((paragraph, MARKER.fullmatch(_text_of(paragraph).strip())) for paragraph in document.element.body.p_lst)
    return next((paragraph for paragraph, marker in markers if marker and marker[1].lower() == BODY), None)


def fill_markers(document: Document, values: Mapping[str, str]) -> set[str]:
    """Returns those that stood in the body. Word may split a marker over runs; its value goes into the first."""
    in_body = set()
    for paragraph in _paragraphs(document):
        pieces = _pieces(paragraph)
        for marker in reversed(list(MARKER.finditer(_text_of(paragraph)))):
            if (name := marker[1].lower()) not in values:
                continue
            start = 0
            for piece in pieces:
                text = piece.text or ""
                if start < marker.end() and marker.start() < start + len(text):
                    value = values[name] if start <= marker.start() else ""
                    piece.text = text[: max(0, marker.start() - start)] + value + text[marker.end() - start :]
                    piece.set(qn("xml:space"), "preserve")
                start += len(text)
            if paragraph.getroottree().getroot() is document.element:
                in_body.add(name)
    return in_body


def _paragraphs(document: Document) -> Iterator[Any]:
    margins = (own.target_part for own in document.part.rels.values() if own.reltype.endswith(("/header", "/footer")))
    for element in (document.element, *(part.element for part in margins)):
        yield from element.iter(qn("w:p"))


def _pieces(paragraph: Any) -> list[Any]:
    return list(paragraph.xpath("w:r/w:t | */w:r/w:t"))


def _text_of(paragraph: Any) -> str:
    return "".join(piece.text or "" for piece in _pieces(paragraph))
