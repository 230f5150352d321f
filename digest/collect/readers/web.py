"""A saved web page, or a Nexis export in HTML."""

import re

from django.utils.translation import gettext as _

from digest.collect.markup import article_in, text_of_html
from digest.collect.readers import nexis
from digest.collect.readers.row import Row, Rows
from digest.collect.readers.source import Source
from digest.errors import Refusal

START = re.compile(r"\s*<(?:[!?]|(?:html|head|body|meta|title|div|p|h1|article|table|span|script|opml)\b)", re.I)
HTML = re.compile(r"<(?:html|body|div|p|h1|article|br)\b", re.I)
NEXIS = re.compile(r"DOCFULL|\d \w{2,3} \d{1,9} DO[CK]UMENT|LOAD-DATE:|End of Document")


def recognises(source: Source) -> bool:
    return bool(START.match(source.head)) or source.suffix in (".html", ".htm", ".xml")


def rows(source: Source) -> Rows:
    page = source.whole_text()
    if "<opml" in source.head[:2000].lower():
        raise Refusal(_("This is a list of feeds (OPML). Add it on the series' Feeds page."))
    if page.lstrip().startswith("<") and not HTML.search(page):
        raise Refusal(_("This XML file is neither a feed nor a Factiva export."))
    exported = nexis.articles_in(text_of_html(page).split("\n\n")) if NEXIS.search(page) else None
    return exported or iter([Row("", article_in(page))])
