import gzip
import json
import ssl
import subprocess
import threading
from base64 import b64encode
from datetime import timedelta
from io import BytesIO

import pytest
from django.db import connection
from django.utils import timezone

from digest import feeds
from digest.collect.links import clean_link
from digest.errors import Refusal
from digest.feeds import client, items, pace, polling
from digest.models import Claim, Document, Feed, IntranetHost, Job, Series
from tests.loopback import Site, article_page, rss, whole_items
from tests.samples import DAY, DEMO, STORM
from tests.server import wait_for

ARTICLE = f"{STORM} {DEMO[0]['text']}"


@pytest.fixture
def series(site):
    return Series.objects.create(name="Daily", time_zone="Europe/Moscow")


@pytest.fixture
def feed(series, site):
    return series.feeds.create(url=f"{site.url}/feed")


def polled(feed):
    polling.poll(feed)
    feed.refresh_from_db()
    return list(feed.documents.order_by("id"))


def test_loopback_is_refused_unless_allowed_and_so_is_a_redirect_to_it(site):
    with Site() as other:
        site.pages["/away"] = (302, {"Location": f"{other.url}/secret"}, b"")
        for url in (f"{other.url}/secret", f"{site.url}/away", other.url.replace("127.0.0.1", "localhost")):
            with pytest.raises(Refusal, match="private address"):
                client.fetch(url)
        assert (other.requests, len(site.requests)) == ([], 1)
        IntranetHost.objects.create(name="127.0.0.1")
        with pytest.raises(Refusal, match="error 404"):
            client.fetch(f"{site.url}/away")


@pytest.mark.parametrize("place", ["headers", "body"])
def test_an_answer_that_drips_is_cut_off(site, monkeypatch, place):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n" + b"\r\n" * (place == "body"))
        while not site.closing.wait(0.02):
            handler.wfile.write(b"x")

    site.pages["/"] = drip
    monkeypatch.setattr(client, "MOST_SECONDS", 0.3)
    with pytest.raises(Refusal, match="did not answer in full"):
        client.fetch(site.url)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(30_000_000))), "larger than 20 MB"),
        ((302, {"Location": "/"}, b""), "too many times"),
        ((302, {"Location": "data:text/plain,x"}, b""), "not a web address"),
        ((200, {"Content-Length": 99}, b"short"), "could not be reached"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_refused_with_its_cause(site, page, cause):
    site.pages["/"] = page
    with pytest.raises(Refusal, match=cause):
        client.fetch(site.url)


def certificate(folder, name, *options):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    files = ["-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem"]
    subprocess.run([*command.split(), *files, *options], cwd=folder, check=True, capture_output=True)
    return folder / f"{name}.pem", folder / f"{name}.key"


@pytest.mark.parametrize(
    ("trusted", "named", "fault"),
    [
        ("authority", "DNS:localhost", None),
        ("stranger", "DNS:localhost", "certificate verify failed"),
        ("authority", "DNS:other.example", "mismatch"),
        ("authority", "IP:127.0.0.1", "mismatch"),
    ],
)
def test_https_needs_a_trusted_certificate_for_the_name_asked_for(site, tmp_path, monkeypatch, trusted, named, fault):
    for name in ("authority", "stranger"):
        certificate(tmp_path, name, "-addext", "keyUsage=keyCertSign")
    signed = "-CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE"
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate(tmp_path, "site", *signed.split(), "-addext", f"subjectAltName={named}"))
    site.server.socket = context.wrap_socket(site.server.socket, server_side=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / f"{trusted}.pem"))
    # As for a public host, the connection goes to the checked address and not to the name.
    monkeypatch.setattr(client, "_address", lambda name, port: "127.0.0.1")
    site.pages["/"], url = b"news", f"https://localhost:{site.server.server_port}/"
    if fault:
        with pytest.raises(Refusal, match=fault):
            client.fetch(url)
        assert site.requests == []
    else:
        assert client.fetch(url).content == b"news"


def test_a_password_goes_decoded_to_its_own_host_and_to_no_other(site):
    with Site() as other:
        IntranetHost.objects.create(name=other.host)
        site.pages["/"], other.pages["/"] = (302, {"Location": other.url}, b""), b"news"
        client.fetch(f"http://desk:p%40ss@{site.host}/")
        sent = [own.asked_for("/")[0]["Authorization"] for own in (site, other)]
    assert sent == [f"Basic {b64encode(b'desk:p@ss').decode()}", None]


def test_requests_to_one_host_take_turns(site, monkeypatch):
    waits = []
    monkeypatch.setattr(pace, "BETWEEN_REQUESTS", timedelta(seconds=10))
    monkeypatch.setattr(pace.time, "sleep", waits.append)
    for host in ("a", "a", "b", "a"):
        pace.wait_for_turn(host)
    assert [round(wait, -1) for wait in waits] == [0, 10, 0, 20]


def test_a_feed_is_read_once_and_then_asked_conditionally(feed, site):
    body = rss(whole_items(DAY))
    site.pages["/feed"] = lambda asked: (
        (304, {}, b"") if asked.headers["If-None-Match"] else (200, {"ETag": '"1"'}, body)
    )
    assert [(own.title, own.text, own.outlet) for own in polled(feed)] == [
        (row["title"], row["text"], "Harbour Post") for row in reversed(DAY)
    ]
    assert (len(polled(feed)), site.asked_for("/feed")[1]["If-None-Match"]) == (len(DAY), '"1"')
    site.pages["/feed"] = body
    assert (len(polled(feed)), Claim.objects.count(), len(site.requests), feed.name) == (8, 8, 3, "Harbour Post")


def test_a_teaser_becomes_its_article_or_stays_a_marked_snippet(feed, site):
    links = ["/short?utm_source=rss", "/gone", "/paywall"]
    site.pages["/feed"] = rss({"title": "Storm closes port", "description": STORM[:60], "link": link} for link in links)
    site.pages["/short"] = (301, {"Location": "/storm?id=1&fbclid=x"}, b"")
    site.pages["/storm?id=1&fbclid=x"] = article_page("Storm closes port", ARTICLE)
    site.pages["/paywall"] = article_page(
        "Subscribe", "Please subscribe to go on reading, and accept our cookies. " * 9
    )
    paywall, gone, storm = polled(feed)
    assert (storm.text.split(), storm.url, storm.is_snippet) == (ARTICLE.split(), f"{site.url}/storm?id=1", False)
    assert [(own.text, own.is_snippet) for own in (gone, paywall)] == [(STORM[:59], True)] * 2
    polled(feed)
    assert len(site.asked_for("/gone")) == 1


def test_articles_that_one_poll_has_no_time_for_come_with_the_next(feed, site, monkeypatch):
    site.pages["/feed"] = (200, {"ETag": "1"}, rss([{"title": "Storm", "link": "/storm"}]))
    with monkeypatch.context() as patch:
        patch.setattr(polling, "ARTICLE_SECONDS", -1)
        assert (polled(feed), feed.validators, feed.is_due) == ([], {}, True)
    assert len(polled(feed)) == 1


def test_a_corrected_item_supersedes_the_old_one_once(feed, site):
    for text in (STORM, STORM.replace("14", "19"), STORM):
        site.pages["/feed"] = rss(whole_items([{"title": "Storm", "text": text}]))
        documents = polled(feed)
    old, new = documents
    assert (new.supersedes, Claim.objects.get().document) == (old, new)


def test_items_that_share_a_link_are_not_corrections(feed, site):
    listing = [item | {"link": "/", "guid": item["title"]} for item in whole_items(DAY[3:6])]
    for listed in (listing[:1], listing[:2], listing, listing[2:]):
        site.pages["/feed"] = rss(listed)
        documents = polled(feed)
    assert [document.supersedes for document in documents] == [None] * 3


def test_a_bulletin_under_one_link_is_no_correction_unless_it_says_the_same(feed, site):
    for number, text in enumerate(("The bank raised its rate.", STORM, STORM.replace("14", "19"))):
        site.pages["/feed"] = rss([{"title": "Today", "content:encoded": text, "link": "/", "guid": f"day {number}"}])
        documents = polled(feed)
    assert [document.supersedes for document in documents] == [None, None, documents[1]]
    assert {claim.document for claim in Claim.objects.all()} == {documents[0], documents[2]}


def test_a_teaser_does_not_displace_its_article_when_the_page_is_gone(feed, site):
    site.pages["/a"], waiting = article_page("Storm", ARTICLE), []
    for teaser in (STORM, STORM.rsplit(" ", 3)[0], f"Correction: {STORM}"):
        site.pages["/feed"] = rss([{"title": "Storm", "description": teaser, "link": "/a"}])
        polled(feed)
        site.pages.pop("/a", None)
        waiting.append(list(Claim.objects.order_by("pk").values_list("document__is_snippet", flat=True)))
    assert waiting == [[False], [False], [False, True]]


def test_a_page_that_only_repeats_the_teaser_leaves_a_snippet(feed, site):
    site.pages["/feed"] = rss([{"title": "Storm", "description": f"{STORM} Read more", "link": "/a"}])
    site.pages["/a"] = article_page("Storm", STORM)
    assert polled(feed)[0].is_snippet


def test_a_page_that_crashes_the_extractor_holds_up_no_item(feed, site, monkeypatch):
    monkeypatch.setattr(items, "article_at", lambda url: 1 / 0)
    site.pages["/feed"] = rss([{"title": "Storm", "link": "/a"}])
    assert ([document.is_snippet for document in polled(feed)], feed.failures) == ([True], 0)


def test_a_short_retry_after_does_not_cancel_the_back_off(feed, site):
    site.pages["/feed"] = (503, {"Retry-After": "1"}, b"")
    polled(feed)
    assert feed.next_poll - timezone.now() > timedelta(minutes=1)


def test_no_second_poller_starts_while_all_threads_are_busy(feed, site, monkeypatch):
    monkeypatch.setattr(polling, "MOST_THREADS", 1)
    busy = feed.series.feeds.create(url=site.url, is_being_read=True, next_poll=timezone.now() + polling.LEASE)
    feeds.queue_polls()
    assert not Job.objects.exists()
    busy.delete()
    feeds.queue_polls()
    assert Job.objects.count() == 1


def test_a_json_feed_is_read_in_the_series_zone(feed, site):
    item = {"id": 1, "content_html": "<p>One</p><p>Two &amp; three</p>", "date_published": "2026-03-03T07:30:00"}
    site.pages["/feed"] = json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": [item]}).encode()
    (document,) = polled(feed)
    assert (document.text, document.published.isoformat()) == ("One\n\nTwo & three", "2026-03-03T04:30:00+00:00")


def test_a_failing_feed_backs_off_and_is_listed_with_a_silent_one(feed, site, as_admin):
    site.pages["/feed"], minutes = b"<html>Moved</html>", []
    for _ in range(9):
        polled(feed)
        minutes.append(round((feed.next_poll - timezone.now()).total_seconds() / 60))
    assert minutes == [2, 4, 8, 16, 32, 64, 128, 240, 240]
    later = {"created": timezone.now() - timedelta(days=5), "next_poll": feed.next_poll}
    feed.series.feeds.create(url=f"{site.url}/quiet", **later)
    page = as_admin.get(f"/series/{feed.series_id}/feeds/").text
    assert "not an RSS, Atom or JSON feed" in page
    assert "Silent" in page
    assert "Failed or silent feeds: 2" in as_admin.get("/").text


def test_retry_after_keeps_every_feed_of_the_host_away(feed, site):
    site.pages["/feed"] = (429, {"Retry-After": "3600"}, b"")
    sibling = feed.series.feeds.create(url=f"{site.url}/other")
    polled(feed), polled(sibling)
    assert len(site.requests) == 1
    assert timedelta(minutes=59) < sibling.next_poll - timezone.now() < timedelta(minutes=61)


def test_a_slow_feed_delays_no_other(feed, site):
    released = threading.Event()
    site.pages["/feed"] = lambda asked: released.wait(60) and rss([])
    site.pages["/quick"] = rss(whole_items(DAY))
    feed.series.feeds.create(url=f"{site.url}/quick")
    poller = threading.Thread(target=lambda: (feeds.read_now(Feed.objects.all()), connection.close()))
    poller.start()
    wait_for(lambda: Document.objects.count() == len(DAY))
    assert poller.is_alive()
    released.set()
    poller.join()


@pytest.mark.parametrize("page", [b'<html><link rel="alternate" type="application/rss+xml" href="rss.xml">', b"<html>"])
def test_a_feed_is_found_from_its_sites_address(series, site, page):
    site.pages |= {"/": page, "/rss.xml": rss([], "Вестник")}
    feed = feeds.add_feed(series, site.url)
    assert (feed.url, feed.name) == (f"{site.url}/rss.xml", "Вестник")
    with pytest.raises(Refusal, match="already has"):
        feeds.add_feed(series, feed.url)


def test_opml_goes_out_and_comes_back(series):
    listed = '<outline text="Вести &amp; co" xmlUrl="http://a.example/?x=1&y=2"/><outline xmlurl="ftp://b.example/"/>'
    opml = f'<?xml version="1.0" encoding="windows-1251"?><opml><body><outline>{listed}</outline></body></opml>'
    assert feeds.add_opml(series, BytesIO(opml.encode("cp1251"))) == (2, 1)
    other = Series.objects.create(name="Other")
    assert [feeds.add_opml(other, BytesIO(feeds.opml_of(series))) for _ in range(2)] == [(1, 1), (1, 0)]
    assert list(other.feeds.values_list("name", "url")) == [("Вести & co", "http://a.example/?x=1&y=2")]


def test_a_pasted_link_or_text_is_collected_once(series, site):
    site.pages["/a"] = article_page("Storm", ARTICLE)
    for pasted in (f" {site.url}/a\n", f"{site.url}/a?utm_medium=x", "Мост закрыт\nДо мая."):
        feeds.paste(series, pasted)
    assert list(Claim.objects.order_by("pk").values_list("document__title", flat=True)) == ["Storm", "Мост закрыт"]


@pytest.mark.parametrize(
    ("link", "cleaned"),
    [
        (
            "https://www.google.com/url?rct=j&url=https://a.example/x%3Fid%3D1%26utm_term%3Dy&ct=ga",
            "https://a.example/x?id=1",
        ),
        ("https://a.example/x?b=%2F&yclid=1&from=rss#xtor=1", "https://a.example/x?b=%2F"),
        ("https://a.example/share?url=https://b.example/&from=1#part", None),
    ],
)
def test_links_lose_only_wrappers_and_tracking(link, cleaned):
    assert clean_link(link) == (cleaned or link)
