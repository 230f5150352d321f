"""Each format, on a small file of our own."""

import json
from contextlib import suppress
from datetime import datetime
from email.message import EmailMessage
from io import BytesIO

import docx
import openpyxl
import pytest
import typst
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.errors import Refusal
from tests.drafts import read
from tests.loopback import article_page, rss
from tests.samples import STORM, jsonl, zipped

TITLE, TEXT, OUTLET, TIME = (
    "Порт закрыт",
    "Шторм закрыл порт до утра.\n\nСуда ждут на рейде.",
    "Вестник",
    "2026-03-03T07:30",
)
FIRST, SECOND = TEXT.split("\n\n")
UNI = [
    "Documents (2)",
    f"1. {TITLE}",
    "Client/Matter: -None-",
    TITLE,
    OUTLET,
    "March 3, 2026 Tuesday 7:30 AM GMT, Late Edition",
]
UNI += [
    "Copyright 2026 Them",
    "Length:\xa09 words",
    "Body",
    FIRST,
    SECOND,
    "Classification",
    "Language: RUSSIAN",
    "End of Document",
]
CLASSIC = [
    "Dokument 7 von 90",
    OUTLET,
    "Dienstag 3. März 2026 7:30",
    "Ausgabe 2",
    TITLE,
    "LÄNGE: 9 Wörter",
    FIRST,
    SECOND,
    "UPDATE: 4. März",
]
FACTIVA = [
    "News",
    TITLE,
    "By A. Writer",
    "9 words",
    "3 March 2026",
    "07:30",
    OUTLET,
    "VEST",
    "Russian",
    "© 2026 Them",
    FIRST,
    SECOND,
]
FACTIVA += ["Them Ltd", "Document VEST000020260303em330001a"]


def saved(document):
    document.save(output := BytesIO())
    return output.getvalue()


def word(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return saved(document)


def rtf(paragraphs):
    body = "".join(f"\\'{byte:02x}" if byte > 127 else chr(byte) for byte in "\\par ".join(paragraphs).encode("cp1251"))
    return f"{{\\rtf1\\ansi\\ansicpg1251 {body}}}".encode()


def pdf(paragraphs):
    return typst.compile("\n".join(f'#par("{paragraph}")' for paragraph in paragraphs).encode())


def xlsx():
    book = openpyxl.Workbook()
    for row in (
        ["Всего сообщений: 1"],
        [],
        [None, "ЗАГОЛОВОК", "Дата", "СМИ", "Текст"],
        [],
        [None, TITLE, datetime.fromisoformat(TIME), OUTLET, TEXT],
    ):
        book.active.append(row)
    book.create_sheet("Empty")
    return saved(book)


def letter():
    message = EmailMessage()
    message["From"], message["Subject"], message["Date"] = (
        f"{OUTLET} <a@example.org>",
        TITLE,
        "Tue, 03 Mar 2026 10:30:00 +0300",
    )
    message.set_content("Open this in a browser.")
    message.add_alternative(
        f"<style>p {{}}</style><p>{FIRST}<!-- x --></p><div>{SECOND}</div>", "html", charset="koi8-r"
    )
    return message.as_bytes()


MESSAGE = {"id": 2, "type": "message", "date": "2026-03-03T10:30:00", "date_unixtime": "1772523000"}
MESSAGE["text"] = [{"type": "bold", "text": TITLE}, f"\n\n{TEXT}"]
CHAT = {"name": OUTLET, "type": "public_channel", "id": 1, "messages": [MESSAGE]}
ITEM = {"title": TITLE, "description": f"<p>{FIRST}</p><p>{SECOND}</p>", "pubDate": "Tue, 03 Mar 2026 10:30:00 MSK"}
PARAGRAPHS = f'<p class="articleParagraph">{FIRST}</p><p class="articleParagraph">{SECOND}</p>'
CODES = {"HD": TITLE, "PD": "3 mars 2026", "ET": "07:30", "SN": OUTLET, "LP": PARAGRAPHS}
INDEXED = "".join(f'<tr><td class="index"><b>{code}</b></td><td>{value}</td></tr>' for code, value in CODES.items())
PLAIN = (
    f'<div id="hd"><b class="ruHeadline">{TITLE}</b></div>'
    + "".join(f"<div>{line}</div>" for line in FACTIVA[2:10])
    + PARAGRAPHS
)
SOURCED = {
    "xlsx": xlsx(),
    "wrapped json": json.dumps(
        {"total": 1, "articles": [{"title": TITLE, "content": TEXT, "source": {"name": OUTLET}, "publishedAt": TIME}]},
        indent=1,
    ).encode(),
    "eml": letter(),
    "mbox": b"From a@example.org Tue Mar  3 07:30:00 2026\n" + letter(),
    "rss without a declaration": rss([ITEM], OUTLET).decode().encode("cp1251"),
    "rss in utf-16": ('<?xml version="1.0" encoding="utf-16"?>' + rss([ITEM], OUTLET).decode()).encode("utf-16"),
    "telegram": json.dumps(CHAT, indent=1).encode(),
    "telegram account": json.dumps({"about": "From Telegram", "chats": {"list": [CHAT]}}).encode(),
    "nexis uni docx": word(UNI),
    "nexis uni rtf": rtf(UNI),
    "nexis uni pdf": pdf(UNI),
    "nexis txt": "\r\n\r\n".join(CLASSIC).replace(" порт ", " порт\r\n").encode("utf-8-sig"),
    "nexis html": f"<html><!-- <DOCFULL> -->{''.join(f'<div><p>{line}</p></div>' for line in CLASSIC)}".encode(),
    "factiva rtf": rtf(FACTIVA),
    "factiva indexed html": f'<html><div class="article frArticle"><table>{INDEXED}</table></div>'.encode(),
    "factiva plain html": f'<html><div class="article ruArticle">{PLAIN}</div>'.encode(),
    "factiva xml": f"""<r xmlns="urn:x"><ppsarticle><article><headline><paragraph><hlt>Порт</hlt> закрыт</paragraph>
        </headline>
        <leadParagraph>{FIRST}</leadParagraph><tailParagraphs><paragraph>{SECOND}</paragraph></tailParagraphs>
        <publicationDate><dateTime>{TIME}Z</dateTime></publicationDate>
        <sourceName>{OUTLET}</sourceName></article></ppsarticle></r>""".encode(),
}
PROSE = {
    "txt": f"{TITLE}\n{TEXT}".encode("cp1251"),
    **{save.__name__: save([TITLE, FIRST, SECOND]) for save in (word, rtf, pdf)},
}


@pytest.mark.parametrize("name", SOURCED | PROSE)
def test_each_format_gives_the_same_document_whatever_the_files_name(name):
    (document,) = read((SOURCED | PROSE)[name], name="export.txt").documents
    assert (document.title, document.text) == (TITLE, TEXT)
    if name in SOURCED:
        assert (document.outlet, document.published) == (OUTLET, datetime.fromisoformat(f"{TIME}Z"))


def test_a_saved_page_loses_its_menu():
    (document,) = read(article_page("Storm closes port", STORM * 2)).documents
    assert (document.title, document.text) == ("Storm closes port", STORM * 2)


def test_a_zip_of_everything_is_reconciled_and_names_what_it_skips():
    scan = typst.compile(b"#rect(fill: black)")
    report = read(
        zipped(SOURCED | {"in.zip": zipped({"a.jsonl": jsonl([{"text": "x"}, {}])}), "scan.pdf": scan}), name="all.zip"
    )
    assert report.read + report.skipped.count == len(SOURCED) + 3
    assert {("xlsx", 1, 1), ("nexis uni docx", 2, 1)} <= set(report.stated)
    skipped = dict(report.skipped.listed)
    assert "is a scan" in skipped["scan.pdf"]
    assert skipped["in.zip/a.jsonl, line 2"] == "has no title and no text"


def test_a_table_needs_a_known_column_but_prose_does_not():
    with pytest.raises(Refusal, match="Its columns are: name, age"):
        read(b"name,age\nx,1\n", name="people.CSV")
    assert read(b"Summary\nAll is well.", name="note.txt").documents[0].title == "Summary"


def test_an_encoding_is_told_from_letters_far_into_the_file():
    data = ("title,text\n" + "Port,Shut\n" * 150_000 + f'{TITLE},"{TEXT}"\n').encode("cp1251")
    assert read(data).documents[-1].text == TEXT


@settings(max_examples=400)
@given(st.sampled_from(list((SOURCED | PROSE).values())), st.data())
def test_a_damaged_file_of_any_format_is_read_or_refused(data, draw):
    start = draw.draw(st.integers(0, len(data)))
    end = start + draw.draw(st.sampled_from([0, 1, 9, len(data)]))
    with suppress(Refusal):
        assert read(
            data[:start] + draw.draw(st.binary(max_size=3) | st.sampled_from([b"<", b'"', b"{", b"\n"])) + data[end:]
        ).documents
