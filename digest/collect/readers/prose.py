"""Plain text and RTF; and the articles in any format's paragraphs."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _
from striprtf.striprtf import rtf_to_text

from digest.collect.readers import factiva, nexis
from digest.collect.readers.row import Row, Rows
from digest.collect.readers.source import Source
from digest.errors import Refusal
from digest.plaintext import clean_text

LONGEST_TITLE = 200
RTF_START = b"{\\rtf"


def recognises(source: Source) -> bool:
    return True


def rows(source: Source) -> Rows:
    if source.first_bytes.startswith(RTF_START):
        try:
            # The space hides links from a search that takes minutes and writes their addresses into the text.
            coded = source.whole().decode("latin-1").replace("\\fldinst{", "\\fldinst {")
            text = rtf_to_text(coded, errors="replace")  # type: ignore[no-untyped-call]
        except (ValueError, LookupError, TypeError) as error:
            raise Refusal(_("The RTF file is damaged.")) from error
        # A character beyond U+FFFF comes as two halves.
        return articles_in(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").splitlines())
    text = clean_text(source.whole_text())
    return nexis.articles_in(re.split(r"\n\s*\n", text)) or iter([Row("", title_and_text(text))])


def articles_in(paragraphs: Iterable[str]) -> Rows:
    """Those of a vendor's export, or else the one that the paragraphs make."""
    filled = list(filter(None, map(clean_text, paragraphs)))
    exported = nexis.articles_in(filled) or factiva.articles_in(filled)
    return exported or iter([Row("", title_and_text("\n\n".join(filled)))])


def title_and_text(content: str) -> dict[str, str]:
    """The first line is the title, unless it is long or its sentence runs on into the next line."""
    first, _break, rest = content.partition("\n")
    if rest and len(first) <= LONGEST_TITLE and not rest[0].islower():
        return {"title": first, "text": rest}
    return {"text": content}
