"""What a web page holds: its article, or links to its feeds."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from django.utils.translation import gettext as _

from digest.collect.documents import cleaned
from digest.collect.links import clean_link
from digest.collect.markup import article_in, parsed_html
from digest.collect.readers import pdf
from digest.collect.readers.row import Row
from digest.collect.readers.source import Source, encoding_of
from digest.errors import Refusal
from digest.feeds.client import Answer, fetch

CHARSET = re.compile(rb"""charset=["']?([\w-]+)""", re.IGNORECASE)
FEED_LINKS = "//link[contains(@type, 'rss') or contains(@type, 'atom') or contains(@type, 'feed+json')]/@href"
USUAL_PLACES = ("/feed", "/rss", "/rss.xml", "/feed.xml", "/atom.xml", "/index.xml")
MOST_FEED_LINKS = 3


def article_at(url: str) -> dict[str, str]:
    """Cleaned fields."""
    answer = fetch(url)
    if pdf.recognises(source := Source.of(answer.content)):
        fields = next((row.fields for row in pdf.rows(source) if isinstance(row, Row)), {})
    else:
        fields = article_in(_text_of(answer))
    if not fields.get("text"):
        raise Refusal(_("No article was found on that page. Paste its text instead."))
    return cleaned(fields | {"url": clean_link(answer.url)})


def feed_links(answer: Answer) -> list[str]:
    """Those that the page names; if it names none, the places where feeds usually are."""
    links = []
    for link in parsed_html(_text_of(answer)).xpath(FEED_LINKS)[:MOST_FEED_LINKS] or USUAL_PLACES:
        with suppress(ValueError):
            links.append(urljoin(answer.url, link))
    return links


def _text_of(answer: Answer) -> str:
    if stated := CHARSET.search(answer.headers.get("Content-Type", "").encode() + b" " + answer.content[:2000]):
        with suppress(LookupError, ValueError):
            return answer.content.decode(stated[1].decode(), "replace")
    return answer.content.decode(encoding_of(answer.content) or "utf-8", "replace")
