"""Storing a feed's items: each version once, and a corrected one in place of the old."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from digest import search
from digest.collect.dates import parse_date
from digest.collect.documents import cleaned, document_of, fault_in
from digest.collect.readers.feed import SNIPPET
from digest.errors import Refusal
from digest.feeds.pages import article_at
from digest.hashing import short_hash
from digest.models import Claim, Digest, Document, Entry, Feed, FeedItem
from ordering.text.words import words

LEAST_SHARED = 0.5  # of a teaser's words, in its article; a paywall or a consent page has fewer


class Item(NamedTuple):
    key: int
    version: int
    fields: dict[str, str]


def new_items(feed: Feed, listed: list[dict[str, str]]) -> list[Item]:
    """Oldest first, as far as the feed's order tells."""
    usable = [fields for fields in map(cleaned, listed) if not fault_in(fields)]
    # Some feeds point every item at one page. Then it is their ids that tell them apart.
    ids_of_url = Counter(url for url, _id in {(fields["url"], fields["id"] or fields["title"]) for fields in usable})
    items = {}
    for fields in usable:
        version = short_hash(fields["title"], fields["text"])
        identity = fields["url"] if fields["url"] and ids_of_url[fields["url"]] == 1 else fields["id"] or version
        items[short_hash(identity), version] = fields
    same = feed.items.filter(version__in={version for _key, version in items})
    known = set(same.values_list("key", "version"))
    # An item that shared its link then, and no longer does, has another key now.
    known |= {(short_hash(url), version) for url, version in same.values_list("document__url", "version")}
    return [Item(*identity, fields) for identity, fields in reversed(items.items()) if identity not in known]


def wants_article(feed: Feed, item: Item) -> bool:
    return feed.fetches_articles and SNIPPET in item.fields


def with_article(item: Item) -> Item:
    """If the article cannot be had, the item stays a snippet."""
    fields = dict(item.fields)
    with suppress(Refusal):
        page, teaser = article_at(fields["url"]), set(words(f"{fields['title']} {fields['text']}"))
        is_the_same = len(teaser.intersection(words(f"{page.get('title')} {page['text']}"))) >= LEAST_SHARED * len(
            teaser
        )
        if is_the_same and not fault_in(page):
            del fields[SNIPPET]
            fields |= {"text": max(page["text"], fields["text"], key=len), "url": page["url"]}
            fields |= {
                name: page[name] for name in ("title", "outlet", "published") if page.get(name) and not fields[name]
            }
    return item._replace(fields=fields)


def store_items(feed: Feed, items: list[Item]) -> None:
    zone, stored = feed.series.zone, []
    documents = [document_of(item.fields, parse_date(item.fields["published"], "", zone)) for item in items]
    with transaction.atomic():
        if not Feed.objects.select_for_update().filter(pk=feed.pk).exists():
            return
        earlier = feed.items.filter(key__in={item.key for item in items}).select_related("document").order_by("id")
        known, latest = {(own.key, own.version) for own in earlier}, {own.key: own.document for own in earlier}
        for item, document in zip(items, documents, strict=True):
            if (item.key, item.version) in known:
                continue
            old = latest.get(item.key)
            # A teaser may change, in its count of comments for one, while the article stays as it was.
            if old is None or (old.title, old.text) != (document.title, document.text):
                document.series_id, document.feed, document.supersedes = feed.series_id, feed, old
                document.save()
                Claim.objects.filter(document=old, digest=None).delete()
                Claim.objects.create(document=document, series_id=feed.series_id)
                if old:
                    drafts = Entry.objects.exclude(digest__state=Digest.State.PUBLISHED)
                    drafts.filter(Q(document=old) | Q(correction=old)).update(correction=document)
                latest[item.key] = document
                stored.append(document.pk)
            FeedItem.objects.create(feed=feed, key=item.key, version=item.version, document=latest[item.key])
        if stored:
            Feed.objects.filter(pk=feed.pk).update(last_item=timezone.now())
    search.index(Document.objects.filter(pk__in=stored))
