from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from digest import collect
from digest.management.base import FileCommand
from digest.patterns import files
from digest.patterns.scoring import METHODS, score_tables, scores_of
from digest.tables import as_text

CORPUS_SUFFIXES = {".jsonl", ".json", ".csv", ".tsv", ".xlsx", ".zip"}


class Command(FileCommand):
    help = "Find the patterns of machine-written messages in a file. Stores nothing but what --store names."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a message to a line; or .jsonl, .csv or .zip")
        parser.add_argument("--least", type=int, default=2, metavar="N", help="list patterns of N messages; default: 2")
        parser.add_argument("--csv", action="store_true", help="print each message's values instead of the list")
        parser.add_argument("--match", metavar="MESSAGE", help="print what this message matches instead of the list")
        parser.add_argument("--store", type=Path, metavar="JSON", help="learn on from this file, and save to it")
        parser.add_argument("--mask", action="append", default=[], metavar="REGEX", help="a value; may be repeated")
        parser.add_argument("--method", type=str.lower, choices=METHODS, help="default: auto")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        path, store, labelled = options["file"], options["store"], []
        with self.naming(store):
            miner = files.miner_from(store, options["method"], options["mask"])
        reading = self.reading([path], options["date_order"])
        if CORPUS_SUFFIXES.intersection(suffix.lower() for suffix in path.suffixes[-2:]):
            documents = list(self.documents(reading))
            messages = [document.message for document in documents]
            labelled = [document for document in documents if document.label]
        else:
            with self.naming(path):
                messages = collect.read_lines(reading.sources[0])
        batch = files.Batch(miner, messages)
        if store:
            with self.naming(store):
                files.save(miner, store)

        self.note(batch.summary(options["least"]))
        if options["match"] is not None:
            self.print(batch.match(options["match"]))
        elif options["csv"]:
            self.print(batch.csv(options["least"]))
        else:
            self.print(batch.listing(options["least"]))
            scores = scores_of([doc.message for doc in labelled], [doc.label for doc in labelled])
            self.print(f"\n{as_text(table)}\n" for table in score_tables(scores))
