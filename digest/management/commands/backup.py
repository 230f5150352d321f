from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from digest import backup
from digest.management.base import SvodkaCommand


class Command(SvodkaCommand):
    help = "Save the database and the stored files as one file. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, **options: Any) -> None:
        with self.naming(options["file"]):
            lost = backup.save(options["file"])
        for name in sorted(lost):
            self.note(f"The stored file {name} is missing, so the backup lacks it too.")
        self.stdout.write(f"Saved to {options['file']}")
