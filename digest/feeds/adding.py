"""Adding a feed from its own or its site's address, and a single link or text."""

import re
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from digest import search
from digest.collect.dates import parse_date
from digest.collect.documents import cleaned, document_of, fault_in
from digest.collect.links import clean_link
from digest.collect.readers.feed import parse
from digest.collect.readers.prose import title_and_text
from digest.errors import Refusal
from digest.feeds.client import Answer, fetch
from digest.feeds.pages import article_at, feed_links
from digest.feeds.polling import queue_polls
from digest.hashing import content_hash, short_hash
from digest.models import Claim, Document, Feed, Series
from digest.models.feeds import URL_LENGTH
from digest.models.series import NAME_LENGTH
from digest.plaintext import clean_line, clean_text

LINK = re.compile(r"https?://\S+", re.IGNORECASE)


def add_feed(series: Series, address: str) -> Feed:
    url = re.sub("^feed://", "http://", address) if "://" in address else f"https://{address}"
    url, title = _discovered(url)
    feed, created = series.feeds.get_or_create(url=url, defaults={"name": clean_line(title)[:NAME_LENGTH]})
    if not created:
        raise Refusal(_("This series already has that feed."))
    queue_polls()
    return feed


def paste(series: Series, pasted: str) -> Document:
    """A link's article, or a text whose first line is its title."""
    text = clean_text(pasted)
    return add_document(series, article_at(clean_link(text)) if LINK.fullmatch(text) else title_and_text(text))[0]


def add_document(series: Series, given: dict[str, str]) -> tuple[Document, bool]:
    """It waits for the next issue. Also says whether it is new; the same one twice adds nothing."""
    fields = cleaned(given)
    if fault := fault_in(fields):
        raise Refusal(f"{_('The document')} {fault}.")
    document = document_of(fields, parse_date(fields.get("published", ""), "", series.zone))
    document.series, document.fingerprint = series, short_hash(content_hash(document), 1)
    with transaction.atomic():
        Series.objects.select_for_update().get(pk=series.pk)
        if same := series.documents.filter(fingerprint=document.fingerprint).exclude(corpus__hidden=True).first():
            return same, False
        document.save()
        Claim.objects.create(document=document, series=series)
    search.index(Document.objects.filter(pk=document.pk))
    return document, True


def _discovered(url: str) -> tuple[str, str]:
    """The feed's address and title."""
    page = fetch(url)
    with suppress(Refusal):
        return url, _title_of(page)
    for link in feed_links(page):
        with suppress(Refusal):
            if len(link) <= URL_LENGTH:
                return link, _title_of(fetch(link))
    raise Refusal(_("No feed was found at that address. Look on the site for a link called RSS, and paste that."))


def _title_of(answer: Answer) -> str:
    return parse(answer.content, answer.url, answer.headers.get("Content-Type", "")).title
