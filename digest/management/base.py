"""What Svodka's commands share."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from digest import collect
from digest.collect.dates import DateOrder
from digest.errors import Refusal


class SvodkaCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal


class FileCommand(SvodkaCommand):
    """A command that reads corpus files."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--date-order",
            type=str.upper,
            choices=DateOrder.values,
            help="how to read a date such as 03/04/2026 when the file's other dates do not settle it",
        )

    def read(self, path: Path, date_order: str | None) -> collect.Reading:
        """Read a file, and tell standard error about whatever was left out."""
        try:
            with path.open("rb") as file:
                reading = collect.read_file(file, timezone.get_default_timezone(), date_order or "")
        except OSError as error:
            raise Refusal(f"{path}: {error.strerror or error}") from error
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from refusal
        for outcome, remarks in (("skipped", reading.skipped), ("kept", reading.doubtful)):
            for place, reason in remarks.listed:
                self.note(f"{path}: {place} {outcome}: {reason}")
        self.note(f"{path}: read {len(reading.documents)}, skipped {reading.skipped.count}")
        return reading

    def note(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
