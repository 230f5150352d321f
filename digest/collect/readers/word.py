"""DOCX."""

from zipfile import BadZipFile
from zlib import error as ZlibError

import docx
from django.utils.translation import gettext as _
from lxml.etree import LxmlError

from digest.collect.readers.archive import office_parts
from digest.collect.readers.prose import articles_in
from digest.collect.readers.row import Rows
from digest.collect.readers.source import Source
from digest.errors import Refusal

# A text box is stored twice, the second time for old programs.
PARAGRAPHS = "//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
DAMAGE = (BadZipFile, ZlibError, LxmlError, KeyError, ValueError, AttributeError, EOFError, NotImplementedError)


def recognises(source: Source) -> bool:
    return any(name.startswith("word/") for name in office_parts(source))


def rows(source: Source) -> Rows:
    try:
        with source.open() as file:
            paragraphs = docx.Document(file).element.xpath(PARAGRAPHS)
    except DAMAGE as error:
        raise Refusal(_("The Word file is damaged.")) from error
    return articles_in(paragraph.text for paragraph in paragraphs)
