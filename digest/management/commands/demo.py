from typing import Any

from django.core.management import call_command

from digest import build, tasks
from digest.demo import load_demo
from digest.management.base import SvodkaCommand


class Command(SvodkaCommand):
    help = "Load the fictional demo articles and make a digest of them."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        digest = load_demo()
        tasks.run_inline(build.build_jobs(digest))
        self.stdout.write(f"The demo is loaded. Run `svodka serve` and open the digest “{digest.title}”.")
