"""From a file to checked articles, and an account of everything else in it. Nothing here touches the database."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from datetime import tzinfo
from functools import cache
from typing import IO, Any

from django.utils.translation import gettext as _

from digest.collect import dates, limits
from digest.collect.readers import Row, rows_of, text_of
from digest.errors import Refusal
from digest.models import Document
from digest.models.series import NAME_LENGTH
from digest.plaintext import clean_line, clean_text
from ordering.text.language import language_of

LISTED_REMARKS = 1000
LISTED_COLUMNS = 50
ITEM_ID_LENGTH = 500
LANGUAGE_CODE = re.compile(r"([a-z]{2})(?:[-_]\w+)?")


@dataclass
class Remarks:
    """All are counted, and the first are listed with their place and reason."""

    count: int = 0
    listed: list[tuple[str, str]] = field(default_factory=list)

    def add(self, place: str, reason: str) -> None:
        self.count += 1
        if len(self.listed) < LISTED_REMARKS:
            self.listed.append((clean_line(place), clean_line(reason)))


@dataclass
class Reading:
    """Unsaved documents, and what was left out."""

    documents: list[Document] = field(default_factory=list)
    skipped: Remarks = field(default_factory=Remarks)
    doubtful: Remarks = field(default_factory=Remarks)
    unused_columns: set[str] = field(default_factory=set)

    def extend(self, other: "Reading") -> None:
        """Take in another file's documents."""
        for document in other.documents:
            document.item_id = f"{len(self.documents)}:{document.item_id}"
            self.documents.append(document)

    @property
    def language(self) -> str:
        return "ru" if 2 * sum(document.language == "ru" for document in self.documents) > len(self.documents) else "en"

    def report(self) -> dict[str, Any]:
        labels = Counter(document.label for document in self.documents if document.label)
        return {
            "found": len(self.documents) + self.skipped.count,
            "read": len(self.documents),
            "skipped": asdict(self.skipped),
            "doubtful": asdict(self.doubtful),
            "unused_columns": sorted(clean_line(name)[:NAME_LENGTH] for name in self.unused_columns)[:LISTED_COLUMNS],
            "labelled": labels.total(),
            "classes": len(labels),
            "rubrics": len({document.given_rubric.casefold() for document in self.documents} - {""}),
        }


def read_file(
    file: IO[bytes], zone: tzinfo, date_order: str = "", on_progress: Callable[[float], None] = lambda share: None
) -> Reading:
    """Raises Refusal, naming the cause, if the file as a whole cannot be used."""
    reading = Reading()
    kept: dict[str, Row] = {}
    seen: dict[tuple[object, ...], Row] = {}
    for count, row in enumerate(rows_of(file), 1):
        limits.check_rows(count)
        on_progress(row.share_read)
        reading.unused_columns.update(row.unused)
        fields = {name: (clean_text if name == "text" else clean_line)(value) for name, value in row.fields.items()}
        row.fields = fields  # lets the text as written be freed
        item_id = (fields.get("id") or fields.get("url") or row.place)[:ITEM_ID_LENGTH]
        if fault := row.fault or _fault_in(fields):
            reading.skipped.add(row.place, fault)
        elif (first := seen.setdefault((item_id, *sorted(fields.items())), row)) is not row:
            reading.skipped.add(row.place, _("repeats %(place)s exactly") % {"place": first.place})
        else:
            kept[f"{item_id}\n{count}" if item_id in kept else item_id] = row
            if row.doubt:
                reading.doubtful.add(row.place, row.doubt)
    _check_whole(reading, [row.fields for row in kept.values()])

    order = date_order or dates.order_of(row.fields.get("published", "") for row in kept.values())
    parse_date = cache(lambda spelling: dates.parse_date(spelling, order, zone))
    for item_id, row in kept.items():
        document = _document(clean_text(item_id), row.fields)
        if spelling := row.fields.get("published"):
            document.published = parse_date(spelling)
            if not document.published:
                reading.doubtful.add(
                    row.place, _("has no date, because “%(date)s” is not a full date") % {"date": spelling[:80]}
                )
        reading.documents.append(document)
    return reading


def read_lines(file: IO[bytes]) -> list[str]:
    """A file with a message on each line that is not blank."""
    return [message for line in clean_text(text_of(file)).split("\n") if (message := line.strip())]


def _fault_in(fields: dict[str, str]) -> str:
    if not (fields.get("title") or fields.get("text")):
        return _("has no title and no text")
    if sum(map(len, fields.values())) > limits.DOCUMENT_CHARACTERS:
        return _("is longer than %(limit)d characters") % {"limit": limits.DOCUMENT_CHARACTERS}
    return ""


def _check_whole(reading: Reading, rows: list[dict[str, str]]) -> None:
    if not rows and not reading.skipped.count:
        raise Refusal(_("The file holds no documents."))
    if not rows:
        place, reason = reading.skipped.listed[0]
        raise Refusal(_("No document could be read: %(place)s %(reason)s.") % {"place": place, "reason": reason})
    if len({fields.get("rubric", "").casefold() for fields in rows} - {""}) > limits.RUBRICS:
        raise Refusal(
            _("The rubric column has more than %(limit)d different values. Rename or remove it.")
            % {"limit": limits.RUBRICS}
        )


def _document(item_id: str, fields: dict[str, str]) -> Document:
    title, text = fields.get("title", ""), fields.get("text", "")
    code = LANGUAGE_CODE.fullmatch(fields.get("language", "").lower())
    return Document(
        item_id=item_id,
        title=title,
        text=text,
        outlet=fields.get("outlet", ""),
        url=fields.get("url", ""),
        language=code[1] if code else language_of(text or title),
        label=fields.get("label", ""),
        given_rubric=fields.get("rubric", "")[:NAME_LENGTH],
    )
