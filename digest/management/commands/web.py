from typing import Any

from django.conf import settings

from digest import server
from digest.management.base import SvodkaCommand


class Command(SvodkaCommand):
    help = "Run the web server alone, on SVODKA_BIND and SVODKA_PORT, beside separate workers and a schedule."

    def handle(self, *args: Any, **options: Any) -> None:
        server.require_shared_services()
        server.answer(server.listen(*settings.LISTEN_ON), self.stdout.write)
