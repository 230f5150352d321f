"""What Svodka's commands share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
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
        with self.naming(path), path.open("rb") as file:
            reading = collect.read_file(file, timezone.get_default_timezone(), date_order or "")
        for outcome, remarks in (("skipped", reading.skipped), ("kept", reading.doubtful)):
            for place, reason in remarks.listed:
                self.note(f"{path}: {place} {outcome}: {reason}")
        self.note(f"{path}: read {len(reading.documents)}, skipped {reading.skipped.count}")
        return reading

    @contextmanager
    def naming(self, path: Path | None) -> Iterator[None]:
        """Say which file an error is about."""
        try:
            yield
        except (OSError, Refusal) as error:
            cause = getattr(error, "strerror", None) or error
            raise Refusal(f"{path}: {cause}" if path else str(cause)) from error

    def print(self, texts: Iterable[str]) -> None:
        # UTF-8 whatever the terminal is; and a reader such as `head` may leave early.
        descriptor = sys.stdout.fileno()
        with suppress(BrokenPipeError), open(descriptor, "w", encoding="utf-8", newline="", closefd=False) as output:
            output.writelines(texts)

    def note(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
