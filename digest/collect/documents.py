"""From an item's fields, as any source gives them, to a document."""

import re
from collections.abc import Mapping
from datetime import datetime

from django.utils.translation import gettext as _

from digest.collect import limits
from digest.collect.links import clean_link
from digest.collect.readers.feed import SNIPPET
from digest.models import Document
from digest.models.series import NAME_LENGTH
from digest.plaintext import clean_line, clean_text
from ordering.text.language import language_of

ITEM_ID_LENGTH = 500
LANGUAGE_CODE = re.compile(r"([a-z]{2})(?:[-_]\w+)?")


def cleaned(fields: Mapping[str, str]) -> dict[str, str]:
    return {name: (clean_text if name == "text" else clean_line)(value) for name, value in fields.items()}


def fault_in(fields: Mapping[str, str]) -> str:
    if not (fields.get("title") or fields.get("text")):
        return _("has no title and no text")
    if sum(map(len, fields.values())) > limits.DOCUMENT_CHARACTERS:
        return _("is longer than %(limit)d characters") % {"limit": limits.DOCUMENT_CHARACTERS}
    return ""


def document_of(fields: Mapping[str, str], published: datetime | None) -> Document:
    """Unsaved, from cleaned fields."""
    title, text, url = fields.get("title", ""), fields.get("text", ""), fields.get("url", "")
    code = LANGUAGE_CODE.fullmatch(fields.get("language", "").lower())
    return Document(
        item_id=(fields.get("id") or url)[:ITEM_ID_LENGTH],
        title=title,
        text=text,
        outlet=fields.get("outlet", ""),
        url=clean_link(url) if "?" in url or "#" in url else url,
        published=published,
        language=code[1] if code else language_of(text or title),
        label=fields.get("label", ""),
        given_rubric=fields.get("rubric", "")[:NAME_LENGTH],
        is_snippet=SNIPPET in fields,
    )
