import os
import signal
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import reverse

from digest import credentials, server
from digest.management.base import SvodkaCommand


class Command(SvodkaCommand):
    help = "Migrate, then run the web server, the worker and the schedule in one process on 127.0.0.1."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")

    def handle(self, *args: Any, **options: Any) -> None:
        with server.running(options["port"]) as web:
            address = f"http://{server.HOST}:{web.getsockname()[1]}"
            self.stdout.write(f"Data is kept in {settings.DATA_DIR}")
            if credentials.awaits_first_admin():
                link = address + reverse("setup", args=[credentials.setup_token()])
                self.stdout.write(f"Create the admin with this one-time link:\n\n  {link}\n")
            self.stdout.write(f"Svodka is running at {address}/ (Ctrl+C stops it)")
            self.stdout.flush()
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            web.run()
        # A normal exit would wait for running jobs. They are on record, and the next start takes them up.
        os._exit(0)
