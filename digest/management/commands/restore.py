from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from digest import backup, server
from digest.management.base import SvodkaCommand


class Command(SvodkaCommand):
    help = "Load a backup, whole or not at all. Stop the server and the workers first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace all the data that is here")

    def handle(self, *args: Any, **options: Any) -> None:
        with server.sole_use_of_data(), self.naming(options["file"]):
            lost = backup.restore(options["file"], options["overwrite"])
        for name in sorted(lost):
            self.note(f"The backup lacks the stored file {name}.")
        self.stdout.write(f"Restored from {options['file']}")
