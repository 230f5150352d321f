"""The account of an import: what was read, and what became of everything else."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from digest.collect import limits
from digest.models import Document
from digest.models.series import NAME_LENGTH
from digest.plaintext import clean_line

LISTED_REMARKS = 1000
LISTED_COLUMNS = 50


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
class Report:
    read: int = 0
    known: int = 0  # of those read, how many the series had already
    skipped: Remarks = field(default_factory=Remarks)
    doubtful: Remarks = field(default_factory=Remarks)
    stated: list[tuple[str, int, int]] = field(default_factory=list)  # a file, what it says, and what was read
    unused_columns: set[str] = field(default_factory=set)
    labels: Counter[str] = field(default_factory=Counter)
    rubrics: set[str] = field(default_factory=set)
    russian: int = 0

    def count(self, document: Document) -> None:
        self.read += 1
        self.russian += document.language == "ru"
        if document.label:
            self.labels[document.label] += 1
        if document.given_rubric:
            self.rubrics.add(document.given_rubric.casefold())
            limits.check_rubrics(len(self.rubrics))

    @property
    def language(self) -> str:
        return "ru" if 2 * self.russian > self.read else "en"

    def as_dict(self) -> dict[str, Any]:
        return {
            "found": self.read + self.skipped.count,
            "read": self.read,
            "known": self.known,
            "skipped": asdict(self.skipped),
            "doubtful": asdict(self.doubtful),
            "stated": self.stated[:LISTED_REMARKS],
            "unused_columns": sorted(clean_line(name)[:NAME_LENGTH] for name in self.unused_columns)[:LISTED_COLUMNS],
            "labelled": self.labels.total(),
            "classes": len(self.labels),
            "rubrics": len(self.rubrics),
        }
