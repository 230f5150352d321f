"""The empty Word document that a digest is written into: page, styles and footer."""

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

ACCENT = RGBColor(0x1F, 0x5C, 0x8B)
MUTED = RGBColor(0x59, 0x63, 0x6E)
INK = RGBColor(0x1B, 0x1F, 0x24)
FOLLOW_UP_INDENT = 7
TEXT_WIDTH = Mm(164)
RULED_TABLE = f"""
<w:tblPr {nsdecls("w")}>
  <w:tblBorders>
    <w:bottom w:val="single" w:sz="4" w:color="C8C8C8"/><w:insideH w:val="single" w:sz="4" w:color="C8C8C8"/>
  </w:tblBorders>
  <w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar>
</w:tblPr>
"""

# Name: size in points, colour, points before and after, left indent in millimetres.
STYLES = {
    "Normal": (10.5, INK, 0, 6, 0),
    "Title": (26, INK, 0, 8, 0),
    "Heading 1": (17, ACCENT, 22, 4, 0),
    "Heading 2": (12.5, INK, 14, 2, 0),
    "Heading 3": (10.5, INK, 8, 2, FOLLOW_UP_INDENT),
    "Dateline": (11, MUTED, 0, 4, 0),
    "Contents Heading": (12.5, INK, 14, 4, 0),
    "Contents Line": (10.5, INK, 0, 2, 0),
    "Body Text": (10.5, INK, 0, 5, 0),
    "Source": (9, MUTED, 0, 3, 0),
    "Follow-up Text": (10.5, INK, 0, 5, FOLLOW_UP_INDENT),
    "Follow-up Source": (9, MUTED, 0, 3, FOLLOW_UP_INDENT),
    "Table Heading": (8.5, ACCENT, 2, 2, 0),
    "Table Text": (8.5, INK, 2, 2, 0),
    "Footer": (9, MUTED, 0, 0, 0),
}


def blank_document(title: str, language: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.language, properties.author, properties.comments = title, language, "", ""
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(23)
    _set_styles(document)
    for default in document.styles.element.xpath("w:docDefaults//w:lang"):
        default.set(qn("w:val"), language)
    # Without this, Word opens the file in compatibility mode.
    for mode in document.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")

    footer = page.footer.paragraphs[0]
    footer.add_run(f"{title}\t")
    page_number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    page_number.append(footer.add_run("1")._r)
    footer._p.append(page_number)
    return document


def _set_styles(document: Document) -> None:
    styles = document.styles
    for name, (size, colour, before, after, indent) in STYLES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        font, spacing = styles[name].font, styles[name].paragraph_format
        font.size, font.color.rgb = Pt(size), colour
        spacing.space_before, spacing.space_after, spacing.left_indent = Pt(before), Pt(after), Mm(indent)
    for theme_fonts in styles.element.xpath("w:style//w:rFonts[@w:asciiTheme]"):
        theme_fonts.getparent().remove(theme_fonts)
    styles["Normal"].font.name = "Calibri"
    styles["Normal"].paragraph_format.line_spacing = 1.1
    styles["Title"].font.bold = styles["Contents Heading"].font.bold = True
    styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True).font.color.rgb = ACCENT
    styles["Table Heading"].font.bold = styles["Table Heading"].paragraph_format.keep_with_next = True
    styles.add_style("Values", WD_STYLE_TYPE.TABLE).element.append(parse_xml(RULED_TABLE))
    tabs = styles["Footer"].paragraph_format.tab_stops
    tabs.clear_all()
    tabs.add_tab_stop(TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT)
