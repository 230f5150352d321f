"""DOCX. The body is built as XML elements, because python-docx's own calls slow down with every paragraph."""

from collections.abc import Iterable
from io import BytesIO
from itertools import count
from typing import Any
from urllib.parse import quote

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsmap, qn
from lxml.builder import ElementMaker

from digest.export.composition import Composition, Item, Source
from digest.export.word_styles import blank_document

W = ElementMaker(namespace=nsmap["w"], nsmap={"w": nsmap["w"], "r": nsmap["r"]})
VAL = qn("w:val")
URL_SIGNS = "%/:?#[]@!$&'()*+,;="


def render_docx(composition: Composition) -> bytes:
    words, sections = composition["wording"], composition["sections"]
    writer = Writer(composition)
    writer.paragraph("Title", writer.run(composition["title"]))
    writer.paragraph("Dateline", writer.run(f"{words['dateline']}  ·  {words['summary']}"))
    writer.paragraph("Source", writer.run(words["legend"]))
    if len(sections) > 1:
        writer.paragraph("Contents Heading", writer.run(words["contents"]))
        for section in sections:
            writer.paragraph("Contents Line", writer.jump(section["id"], section["name"]))
    for section in sections:
        writer.paragraph("Heading 1", *writer.bookmarked(section["id"], section["name"]))
        for story in section["stories"]:
            lead, *follow_ups = story["entries"]
            writer.item(lead, "Heading 2", "Source", "Body Text")
            for entry in follow_ups:
                writer.item(entry, "Heading 3", "Follow-up Source", "Follow-up Text")
    output = BytesIO()
    writer.document.save(output)
    return output.getvalue()


class Writer:
    def __init__(self, composition: Composition) -> None:
        self.words, self.language = composition["wording"], composition["language"]
        self.document = blank_document(composition["title"], self.language)
        self.style_ids = {style.name: style.style_id for style in self.document.styles}
        self.body_end = self.document.element.body.sectPr
        self.link_numbers = count(1)

    def item(self, entry: Item, heading: str, aside: str, body: str) -> None:
        self.paragraph(heading, self.run(entry["title"], entry["language"]))
        source = [self.link(entry, entry["outlet"])] if entry["outlet"] else []
        source += [self.run(part) for part in (entry["date"], entry["remark"]) if part]
        if source:
            self.paragraph(aside, *self.listed(source), keep_with_next=bool(entry["text"]))
        for paragraph in filter(None, entry["text"].split("\n\n")):
            self.paragraph(body, self.run(paragraph, entry["language"]))
        if copies := entry["copies"]:
            names = (
                (copy["outlet"] or copy["title"]) + f" ({copy['remark']})" * bool(copy["remark"]) for copy in copies
            )
            outlets = map(self.link, copies, names)
            self.paragraph(aside, self.run(f"{self.words['also_reported']} ({len(copies)}): "), *self.listed(outlets))

    def paragraph(self, style: str, *content: Any, keep_with_next: bool = False) -> None:
        properties = W.pPr(W.pStyle({VAL: self.style_ids[style]}), *[W.keepNext()] * keep_with_next)
        self.body_end.addprevious(W.p(properties, *content))

    def run(self, text: str, language: str = "", linked: bool = False) -> Any:
        properties = [W.rStyle({VAL: self.style_ids["Hyperlink"]})] if linked else []
        properties += [W.lang({VAL: language})] if language not in ("", self.language) else []
        return W.r(*[W.rPr(*properties)] * bool(properties), W.t(text, {qn("xml:space"): "preserve"}))

    def listed(self, parts: Iterable[Any]) -> list[Any]:
        return [piece for part in parts for piece in (self.run(", "), part)][1:]

    def link(self, source: Source, name: str) -> Any:
        if not source["url"]:
            return self.run(name)
        link_id = f"link{next(self.link_numbers)}"
        # Word calls the whole file corrupt if one address holds a space or another forbidden sign.
        address = quote(source["url"], safe=URL_SIGNS)
        self.document.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, address, link_id, is_external=True)
        return W.hyperlink({qn("r:id"): link_id}, self.run(name, linked=True))

    def jump(self, section_id: int, name: str) -> Any:
        return W.hyperlink({qn("w:anchor"): f"rubric{section_id}"}, self.run(name, linked=True))

    def bookmarked(self, section_id: int, name: str) -> list[Any]:
        mark = {qn("w:id"): str(section_id)}
        return [W.bookmarkStart(mark | {qn("w:name"): f"rubric{section_id}"}), self.run(name), W.bookmarkEnd(mark)]
