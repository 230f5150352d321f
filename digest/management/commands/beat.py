from typing import Any

from digest import server, workers
from digest.management.base import SvodkaCommand


class Command(SvodkaCommand):
    help = "Run the schedule, which starts builds, polls feeds and takes up lost jobs. A second one does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        server.require_shared_services()
        server.stop_when_told()
        workers.keep_schedule()
