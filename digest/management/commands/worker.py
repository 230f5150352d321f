from typing import Any

from django.core.management.base import CommandParser

from digest import server, workers
from digest.broker import QUEUES
from digest.errors import Refusal
from digest.management.base import SvodkaCommand


class Command(SvodkaCommand):
    help = "Run a Celery worker for one queue. Each of the three needs at least one."

    def add_arguments(self, parser: CommandParser) -> None:
        what = "urgent: builds and exports; long: imports and comparisons; network: feeds and mail"
        parser.add_argument("queue", choices=QUEUES, help=what)
        parser.add_argument("--jobs", type=int, choices=range(1, 257), metavar="N", help="how many it runs at once")
        parser.add_argument("--ping", action="store_true", help="only check that this machine's worker answers")

    def handle(self, *args: Any, **options: Any) -> None:
        server.require_shared_services()
        if not options["ping"]:
            workers.run_alone(options["queue"], options["jobs"])
        elif not workers.answers(options["queue"]):
            raise Refusal("The worker does not answer.")
