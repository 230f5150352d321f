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
from digest.collect.readers.feed import LONGEST_TEASER, SNIPPET, trails_off
from digest.errors import Refusal
from digest.feeds.pages import article_at
from digest.hashing import short_hash
from digest.models import Claim, Digest, Document, Entry, Feed, FeedItem
from ordering.text.words import words

LEAST_SHARED = 0.5  # of a teaser's words, in its article; a paywall or a consent page has fewer
LEAST_KEPT = 0.8  # of a correction's words, in the old version, if the feed gives it a new id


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
    known = set(feed.items.filter(version__in={version for _key, version in items}).values_list("key", "version"))
    return [
        Item(key, version, fields)
        for (key, version), fields in reversed(items.items())
        # An item has another key once its link is shared, or no longer is.
        if known.isdisjoint((short_hash(own), version) for own in (fields["url"], fields["id"] or version, version))
    ]


def wants_article(feed: Feed, item: Item) -> bool:
    return feed.fetches_articles and SNIPPET in item.fields


def with_article(item: Item) -> Item:
    """If the article cannot be had, the item stays a snippet."""
    fields = dict(item.fields)
    with suppress(Refusal):
        page = article_at(fields["url"])
        teaser, article = (f"{own.get('title', '')} {own['text']}" for own in (fields, page))
        if _share_in(teaser, article) >= LEAST_SHARED and not fault_in(page):
            fields |= {"text": max(page["text"], fields["text"], key=len), "url": page["url"]}
            # A paywall may show just the teaser again.
            if not trails_off(fields["text"]) or len(page["text"]) > max(LONGEST_TEASER, len(item.fields["text"])):
                del fields[SNIPPET]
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
            old = old if old and _is_version_of(old, document) else None
            if old is None or _adds_to(old, document):
                document.series_id, document.feed, document.supersedes = feed.series_id, feed, old
                document.save()
                if old and (old.is_snippet or not document.is_snippet):  # a teaser is no substitute for an article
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


def _is_version_of(old: Document, new: Document) -> bool:
    """A bulletin may come under the same link each day, with a new id and other news."""
    return old.item_id == new.item_id or _share_in(_whole(new), _whole(old)) >= LEAST_KEPT


def _adds_to(old: Document, new: Document) -> bool:
    """A teaser may change, in its count of comments for one, while the article stays as it was."""
    if new.is_snippet and not old.is_snippet:
        return _share_in(_whole(new), _whole(old)) < 1
    return _whole(old) != _whole(new)


def _whole(document: Document) -> str:
    return f"{document.title}\n{document.text}"


def _share_in(part: str, whole: str) -> float:
    """Of the part's distinct words."""
    own = set(words(part))
    return len(own.intersection(words(whole))) / len(own) if own else 1
