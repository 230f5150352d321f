"""Reading exports back."""

from io import BytesIO

import docx
import pypdfium2


def pdf_text(content):
    with pypdfium2.PdfDocument(content) as pdf:
        text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    # These stand where a word was broken at the end of a line.
    return " ".join(text.translate(dict.fromkeys(map(ord, "\ufffe\xad\x02"))).split())


def docx_text(content):
    return " ".join(paragraph.text for paragraph in docx.Document(BytesIO(content)).element.xpath("//w:p"))


TEXT_OF = {"pdf": pdf_text, "docx": docx_text}


def in_order(text, phrases):
    rest = text
    for phrase in phrases:
        _, found, rest = rest.partition(phrase)
        if not found:
            return False
    return True
