from argparse import ArgumentTypeError
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from digest import compare, tasks
from digest.compare.starting import USUAL_DRAWS, USUAL_SIMILARITIES
from digest.management.base import FileCommand
from digest.models.orderings import DETECTORS, METHODS, SIMILARITIES
from digest.tables import as_text


class Command(FileCommand):
    help = "Score ordering methods against a file's gold classes, on a temporary database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="with gold classes")
        for option, names, usual in (
            ("--method", METHODS, METHODS),
            ("--similarity", SIMILARITIES, USUAL_SIMILARITIES),
        ):
            parser.add_argument(
                option,
                type=partial(_names, known=names),
                default=list(usual),
                metavar="NAME,...",
                help=f"any of: {', '.join(names)}; default: {'all' if usual is names else ', '.join(usual)}",
            )
        parser.add_argument("--draws", type=int, default=USUAL_DRAWS, help=f"default: {USUAL_DRAWS}")
        parser.add_argument("--size", type=int, help="texts in a draw; default: nine tenths, and at most 2,000")
        parser.add_argument(
            "--copies", action="store_true", help="score detectors instead; the classes are copy groups"
        )
        parser.add_argument("--csv", action="store_true", help="print CSV instead of tables")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = self.stored([options["file"]], options["date_order"], "compared")
        size = compare.usual_size(corpus) if options["size"] is None else options["size"]
        if options["copies"]:
            comparison = compare.start_comparison(corpus, list(DETECTORS), options["draws"], size, of_copies=True)
        else:
            comparison = compare.start_comparison(
                corpus, options["method"], options["draws"], size, options["similarity"]
            )
        self.note(f"draws: {comparison.draws}, texts in each: {comparison.size}; ± is the standard deviation")
        tasks.run_inline(comparison.jobs.all())
        comparison.refresh_from_db()
        self.stdout.write(
            compare.as_csv(comparison) if options["csv"] else "\n\n".join(map(as_text, compare.tables_of(comparison)))
        )


def _names(listed: str, known: Collection[str]) -> list[str]:
    names = [name.strip() for name in listed.lower().split(",")]
    if unknown := [name for name in names if name not in known]:
        raise ArgumentTypeError(f"unknown name {unknown[0]!r}; choose from: {', '.join(known)}")
    return names
