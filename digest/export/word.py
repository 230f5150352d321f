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
from digest.export.grids import PAGE, Grid, grids_of
from digest.export.word_styles import TEXT_WIDTH, blank_document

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
            if story["table"]:
                writer.paragraph("Heading 2", writer.run(story["title"]))
                wording = writer.run(story["table"]["wording"], story["entries"][0]["language"])
                writer.paragraph("Body Text", wording, keep_with_next=True)
                for grid in grids_of(story, words):
                    writer.table(grid, story["entries"])
                continue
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
        if source := self.source(entry):
            self.paragraph(aside, *source, keep_with_next=bool(entry["text"]))
        for paragraph in filter(None, entry["text"].split("\n\n")):
            self.paragraph(body, self.run(paragraph, entry["language"]))
        if entry["copies"]:
            self.paragraph(aside, *self.copies(entry))

    def source(self, entry: Item) -> list[Any]:
        outlet = [self.link(entry, entry["outlet"])] if entry["outlet"] else []
        return self.listed(outlet + [self.run(part) for part in (entry["date"], entry["remark"]) if part])

    def copies(self, entry: Item) -> list[Any]:
        copies = entry["copies"]
        names = ((copy["outlet"] or copy["title"]) + f" ({copy['remark']})" * bool(copy["remark"]) for copy in copies)
        return [
            self.run(f"{self.words['also_reported']} ({len(copies)}): "),
            *self.listed(map(self.link, copies, names)),
        ]

    def table(self, grid: Grid, entries: list[Item]) -> None:
        widths = [str(round(TEXT_WIDTH.twips * width / PAGE)) for width in grid["widths"]]

        def row(cells: list[list[Any]], *properties: Any) -> Any:
            sized = (W.tcPr(W.tcW({qn("w:w"): width, qn("w:type"): "dxa"})) for width in widths)
            return W.tr(
                W.trPr(W.cantSplit(), *properties),
                *(W.tc(size, *cell) for size, cell in zip(sized, cells, strict=True)),
            )

        table = W.tbl(
            W.tblPr(W.tblStyle({VAL: self.style_ids["Values"]}), W.tblLayout({qn("w:type"): "fixed"})),
            W.tblGrid(*(W.gridCol({qn("w:w"): width}) for width in widths)),
            row([[self.styled("Table Heading", self.run(name))] for name in grid["names"]], W.tblHeader()),
        )
        self.body_end.addprevious(table)
        for values, entry in zip(grid["rows"], entries, strict=True):
            cells = [[self.styled("Table Text", self.run(value, entry["language"]))] for value in values]
            if grid["has_sources"]:
                lines = [self.source(entry), *([self.copies(entry)] if entry["copies"] else [])]
                cells.append([self.styled("Table Text", *line) for line in lines])
            table.append(row(cells))
        self.paragraph("Table Text")  # or Word would join this table to the next

    def paragraph(self, style: str, *content: Any, keep_with_next: bool = False) -> None:
        self.body_end.addprevious(self.styled(style, *content, keep_with_next=keep_with_next))

    def styled(self, style: str, *content: Any, keep_with_next: bool = False) -> Any:
        return W.p(W.pPr(W.pStyle({VAL: self.style_ids[style]}), *[W.keepNext()] * keep_with_next), *content)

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
