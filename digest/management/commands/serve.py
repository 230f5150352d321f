import os
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from digest import server
from digest.management.base import SvodkaCommand


class Command(SvodkaCommand):
    help = "Migrate, then run the web server, the workers and the schedule in one process on 127.0.0.1."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")

    def handle(self, *args: Any, **options: Any) -> None:
        with server.running(options["port"]) as web:
            self.stdout.write(f"Data is kept in {settings.DATA_DIR}")
            server.answer(web, self.stdout.write)
        # A normal exit would wait for running jobs. They are on record, and the next start takes them up.
        os._exit(0)
