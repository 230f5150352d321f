"""Whatever comes in, there is a result or a refusal that says why."""

import gzip
import json
from datetime import UTC
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.collect import Source
from digest.collect.dates import parse_date
from digest.collect.readers import READERS, reader_of
from digest.errors import Refusal
from ordering.search.query import Operation, QueryError, Words, parse
from tests.digest.collect.test_formats import OUTLET, PROSE, SOURCED, TEXT, TIME, TITLE
from tests.drafts import read
from tests.loopback import article_page
from tests.samples import STORM, jsonl, zipped

ROW = {"title": TITLE, "text": TEXT, "outlet": OUTLET, "date": TIME, "url": "https://a.example/?utm_term=1", "id": 1}
TABLE = f'Total: 1\nЗаголовок;Дата;Текст\n{TITLE};25/03/2026 7:30;"{TEXT}"\n'
ITEM = {"id": 1, "title": TITLE, "content_html": f"<p>{TEXT}</p>", "url": "/a", "date_published": TIME}
FILES = {
    **SOURCED,
    **PROSE,
    "csv": TABLE.encode("cp1251"),
    "tsv": TABLE.replace(";", "\t").encode("utf-16"),
    "jsonl": jsonl([ROW, ROW | {"id": 2}]),
    "json": json.dumps([ROW]).encode(),
    "json feed": json.dumps({"version": "https://jsonfeed.org/version/1", "items": [ITEM]}).encode(),
    "atom": f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>{TITLE}</title><link href="/a"/>
        <source><title>{OUTLET}</title></source><content type="xhtml"><p>{TEXT}</p></content>
        </entry></feed>""".encode(),
    "page": article_page("Storm", STORM),
    "gzip": gzip.compress(jsonl([ROW]), mtime=0),
    "zip": zipped({"порт/a.txt": TEXT, "b.zip": zipped({"c.csv": TABLE})}),
}
MARKS = [
    *(bytes([byte]) for byte in b"<>\"'{}[],;:\\&=\t\r\n\0\xff"),
    *(b"\\ud800", b"&#xd800;", b"&#99999999999;", b"<![", b"<!--", b"=?x?b?", b"\\u-1?", b"\\bin9 ", b"null", b"1e999"),
    *(b"9" * 5000, b"[" * 2000, b"<a>" * 3000, b"(" * 2000, b" " * 20_000),
]
PIECES = st.sampled_from(MARKS) | st.binary(max_size=4)
NAMES = st.sampled_from(["", "a.csv", "a.txt", "a.eml", "a.html", "a.xml"])
quick = settings(max_examples=25)


@st.composite
def mutated(draw, data):
    chance = draw(st.randoms(use_true_random=True))  # evenly over the file, where integers would favour its start
    for piece in draw(st.lists(PIECES, min_size=1, max_size=3)):
        start = chance.randint(0, len(data))
        data = data[:start] + piece + data[start + chance.choice([0, 0, 1, len(piece), 9, len(data)]) :]
    return data


def check(data, name=""):
    try:
        report = read(data, name=name)
    except Refusal as refusal:
        assert str(refusal).strip()
        return
    assert report.read == len(report.documents) > 0
    for document in report.documents:
        stored = "".join((document.title, document.text, document.outlet, document.url, document.item_id))
        assert (document.title or document.text) and b"\0" not in stored.encode()
    assert "\\u0000" not in json.dumps(report.as_dict())


def test_the_files_reach_every_reader():
    assert {reader_of(Source.of(FILES[name])) for name in FILES.keys() - {"zip", "gzip"}} == set(READERS)


@pytest.mark.parametrize("kind", FILES)
@quick
@given(data=st.data(), name=NAMES)
def test_a_damaged_file(kind, data, name):
    check(data.draw(mutated(FILES[kind])), name)


@pytest.mark.parametrize("kind", FILES)
@quick
@given(kept=st.integers(0, 80), rest=st.lists(PIECES | st.binary(max_size=200), max_size=6), name=NAMES)
def test_random_bytes_after_a_true_opening(kind, kept, rest, name):
    check(FILES[kind][:kept] + b"".join(rest), name)


@pytest.mark.parametrize("kind", ["xlsx", "word"])
@given(data=st.data())
def test_a_damaged_part_of_a_sound_office_file(kind, data):
    with ZipFile(BytesIO(FILES[kind])) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = data.draw(st.sampled_from([name for name in parts if "theme" not in name and "docProps" not in name]))
    check(zipped(parts | {name: data.draw(mutated(parts[name]))}))


@pytest.mark.parametrize(
    ("kind", "at", "piece"), [("page", 7, b" "), ("page", 7, b"9"), ("atom", 0, b"\n"), ("eml", 7, b'"')]
)
def test_a_long_run_of_one_character_is_read_through(kind, at, piece):
    assert read(FILES[kind][:at] + piece * 90_000 + FILES[kind][at:], name=f"a.{kind}").read == 1


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("\ud800\0"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "name"]), inner),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from([*ROW, *ITEM, "type", "from", "date_unixtime"]), VALUES))
def test_json_values_of_any_type(item):
    feed = {"version": "https://jsonfeed.org/version/1", "items": [item]}
    for whole in (item, [item], feed, {"messages": [{"type": "message"}, item]}):
        check(json.dumps(whole).encode())


DATE_PIECES = [*"0123456789./-: +TZ²٣", "2026", "03", "31", "99", "March", "мая", "PM", "MSK", "+9999", "12:30"]


@given(
    st.lists(st.sampled_from(DATE_PIECES), max_size=9).map("".join), st.sampled_from(["", "2026-03-03 ", "3 May 2026 "])
)
def test_any_date(ending, opening):
    moment = parse_date(opening + ending, "DMY", UTC)
    assert moment is None or 999 <= moment.astimezone(UTC).year <= 3000


RULE_PIECES = [
    *' ()"«»“”„*:,-_',
    " AND ",
    " or ",
    " НЕ ",
    "title:",
    "сми:",
    "bank",
    "2,5",
    "http://",
    "(" * 20,
    "-" * 20,
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(RULE_PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_any_rule(rule):
    try:
        waiting = [parse(rule)]
    except QueryError as error:
        assert 0 <= error.position <= len(rule)
        return
    for query in waiting:
        if isinstance(query, Operation):
            waiting += query.operands
        else:
            assert isinstance(query, Words) and query.text in rule and any(map(str.isalnum, query.text))
