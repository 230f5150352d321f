"""RSS, Atom and JSON Feed, saved or just fetched."""

import json
import re
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import urljoin

import feedparser
from django.utils.translation import gettext as _

from digest.collect.links import clean_link
from digest.collect.markup import text_of_html
from digest.collect.readers.row import Row, Rows, cut_short, item_place
from digest.collect.readers.source import Source
from digest.errors import Refusal

XML_FEED = re.compile(r"\s*(?:<[?!][^>]*>\s*|<!--.*?-->\s*|\]>\s*){0,50}+<(?:rss|feed|rdf:RDF|atom:feed)\b", re.S)
FEED_END = re.compile(rb"</(?:\w+:)?(?:rss|channel(?!>\s*<(?:item|image))|feed|RDF)\s*>", re.I)
ITEM_END = re.compile(rb"</(?:\w+:)?(?:item|entry)\s*>", re.I)
JSON_FEED = re.compile(r'"version"\s*:\s*"https?:\\?/\\?/jsonfeed\.org')
TRAILS_OFF = re.compile(
    r"(?:\.\.\.|…|read more|continue reading|читать (?:далее|дальше|полностью)|подробнее)\W*$", re.I
)
LONGEST_TEASER = 1000  # characters
SNIPPET = "snippet"  # a field that is there if the text is only a teaser


class Parsed(NamedTuple):
    title: str
    items: list[dict[str, str]]
    is_cut_short: bool = False


def recognises(source: Source) -> bool:
    # By bytes first: a feed states its own encoding, which may be one that is not guessed.
    opening = source.first_bytes.removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    return bool(XML_FEED.match(opening) or _is_json(opening) or XML_FEED.match(source.head))


def rows(source: Source) -> Rows:
    feed = parse(source.whole())
    for number, fields in enumerate(feed.items, 1):
        yield Row(item_place(number), fields, number / len(feed.items))
    if feed.is_cut_short:
        yield cut_short(len(feed.items) + 1)


def parse(data: bytes, url: str = "", content_type: str = "") -> Parsed:
    if _is_json(data[:100_000].decode(errors="ignore")):
        return _from_json(data, url)
    data = re.sub(rb"<!ENTITY[^>]*>?", b"", data)  # feedparser would expand them
    data = re.sub(rb"(?<!\s)\s{100,}", b"\n\n", data)  # and take minutes over a long run of blank lines
    headers = {"content-type": _content_type(data, content_type), "content-location": url}
    try:
        feed = feedparser.parse(
            BytesIO(data), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except (ValueError, LookupError, AttributeError, TypeError, AssertionError, OverflowError, RecursionError) as error:
        raise Refusal(_("The feed is damaged.")) from error
    if not feed.get("version"):
        raise Refusal(_("This is not an RSS, Atom or JSON feed."))
    title = _plain(feed.feed.get("title_detail"))
    items = [_xml_item(entry, "" if title.startswith("Google Alert") else title, url) for entry in feed.entries]
    tags = data.replace(b"\0", b"")  # so that those of UTF-16 match too
    if feed.bozo and not FEED_END.search(tags):
        return Parsed(title, items[: len(ITEM_END.findall(tags))], is_cut_short=True)
    return Parsed(title, items)


def trails_off(text: str) -> bool:
    return bool(TRAILS_OFF.search(text[-40:]))


def _content_type(data: bytes, served: str) -> str:
    """The feed's own word on its encoding goes first, then the server's."""
    if re.match(rb"[^>]{0,100}encoding=", data):
        return "application/xml"
    stated = re.search(r"charset=\S+", served)
    return f"application/xml; {stated[0] if stated else f'charset={Source.of(data).encoding}'}"


def _xml_item(entry: Any, outlet: str, base: str) -> dict[str, str]:
    # Yandex's field is named after whatever prefix the feed gave its namespace.
    full = [text_of_html(str(value)) for name, value in entry.items() if name.endswith(("full-text", "fulltext"))]
    contents = [*full, *map(_plain, entry.get("content", ()))]
    return _item(
        identity=entry.get("id", ""),
        title=_plain(entry.get("title_detail")),
        content=max(contents, key=len, default=""),
        summary=_plain(entry.get("summary_detail")),
        url=_link(base, entry.get("feedburner_origlink") or entry.get("link", "")),
        # As written, since feedparser takes MSK for UTC.
        published=dict.get(entry, "published") or dict.get(entry, "updated") or "",
        outlet=entry.get("source", {}).get("title") or outlet,
    )


def _from_json(data: bytes, base: str) -> Parsed:
    try:
        feed = json.loads(data, strict=False)
        title = str(feed.get("title") or "")
        items = [
            _item(
                identity=str(item.get("id") or ""),
                title=str(item.get("title") or ""),
                content=str(item.get("content_text") or text_of_html(str(item.get("content_html") or ""))),
                summary=str(item.get("summary") or ""),
                url=_link(base, str(item.get("url") or item.get("external_url") or "")),
                published=str(item.get("date_published") or item.get("date_modified") or ""),
                outlet=title,
            )
            for item in feed["items"]
        ]
    except (ValueError, KeyError, AttributeError, TypeError, RecursionError) as error:
        raise Refusal(_("The feed is damaged.")) from error
    return Parsed(title, items)


def _item(identity: str, content: str, summary: str, **fields: str) -> dict[str, str]:
    text = max(content, summary, key=len)
    is_teaser = trails_off(text) or (len(text) < LONGEST_TEASER and len(content) <= len(summary))
    return fields | {"id": identity, "text": text} | ({SNIPPET: "yes"} if is_teaser and fields["url"] else {})


def _link(base: str, link: str) -> str:
    try:
        return clean_link(urljoin(base, link.strip())) if link else ""
    except ValueError:
        return ""


def _plain(detail: Any) -> str:
    if not detail:
        return ""
    return text_of_html(detail["value"]) if "html" in detail.get("type", "") else str(detail["value"])


def _is_json(head: str) -> bool:
    return head.lstrip("\ufeff \t\r\n").startswith("{") and bool(JSON_FEED.search(head))
