import json
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.core.management.base import CommandParser

from digest.management.base import FileCommand
from digest.models import Document


class Command(FileCommand):
    help = "Print what an import would store, as JSON Lines. Stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="in any format that an upload takes")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        # Held back until the end, since an import that fails stores nothing.
        with TemporaryFile("w+", encoding="utf-8", newline="\n") as lines:
            lines.writelines(map(_line, self.documents(self.reading([options["file"]], options["date_order"]))))
            lines.seek(0)
            self.print(lines)


def _line(document: Document) -> str:
    fields = {
        "title": document.title,
        "text": document.text,
        "outlet": document.outlet,
        "url": document.url,
        "published": document.published.isoformat() if document.published else None,
        "label": document.label or None,
        "rubric": document.given_rubric or None,
    }
    return json.dumps(fields, ensure_ascii=False) + "\n"
