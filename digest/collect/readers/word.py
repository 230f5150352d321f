"""DOCX."""

import docx
from django.utils.translation import gettext as _
from docx.exceptions import PythonDocxError
from docx.opc.exceptions import OpcError
from docx.oxml.text.paragraph import CT_P
from lxml.etree import LxmlError

from digest.collect import limits
from digest.collect.readers.archive import DAMAGE, office_parts
from digest.collect.readers.prose import articles_in
from digest.collect.readers.row import Rows
from digest.collect.readers.source import Source
from digest.errors import Refusal

# A text box is stored twice, the second time for old programs.
PARAGRAPHS = "//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
# Not the paragraph's own `text`, which leaves out tracked insertions, fields, smart tags and content controls.
RUNS = "./w:r | ./*//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]"
ODD_PARTS = (LxmlError, OpcError, PythonDocxError, KeyError, TypeError, AttributeError, NotImplementedError)


def recognises(source: Source) -> bool:
    return any(name.startswith("word/") for name in office_parts(source))


def rows(source: Source) -> Rows:
    limits.check_whole(sum(size for name, size in office_parts(source).items() if name.endswith(".xml")))
    try:
        with source.open() as file:
            paragraphs = docx.Document(file).element.xpath(PARAGRAPHS)
    except (*DAMAGE, *ODD_PARTS) as error:
        raise Refusal(_("The Word file is damaged.")) from error
    return articles_in(map(_text_of, paragraphs))


def _text_of(paragraph: CT_P) -> str:
    """A text box in it has paragraphs of its own."""
    return "".join(run.text for run in paragraph.xpath(RUNS) if next(run.iterancestors(paragraph.tag)) is paragraph)
