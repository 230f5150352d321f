from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from digest import build, edit, export, tasks
from digest.collect.importing import corpus_name
from digest.errors import Refusal
from digest.management.base import FileCommand
from digest.models import TextMode
from digest.models.orderings import METHODS, SIMILARITIES
from digest.models.series import NAME_LENGTH
from digest.plaintext import clean_line


class Command(FileCommand):
    help = "Make a digest from files, on a temporary database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="in any format that an upload takes")
        parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT", help=_endings())
        parser.add_argument("--text", choices=TextMode.values, default=TextMode.EXTRACTS, help="default: extracts")
        parser.add_argument("--title", help="default: the first file's name")
        parser.add_argument("--method", type=str.lower, choices=METHODS, default="auto", help="default: auto")
        parser.add_argument(
            "--similarity", type=str.lower, choices=SIMILARITIES, default="lexical", help="default: lexical"
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        files, output = options["files"], options["output"]
        file_format = _checked_format(output, files)
        title = clean_line(options["title"] or "")[:NAME_LENGTH] or corpus_name([files[0].name])
        corpus = self.stored(files, options["date_order"], title)
        digest = build.start_digest(corpus, title, options["text"], options["method"], options["similarity"])
        tasks.run_inline(build.build_jobs(digest))
        content = export.render(digest, file_format, self.note)
        with self.naming(output):
            output.write_bytes(content)
        self.stdout.write(f"{output}: {export.summary_of(edit.outline_of(digest))}")


def _endings() -> str:
    return "ends in " + ", ".join(f".{name}" for name in export.FORMATS)


def _checked_format(output: Path, files: list[Path]) -> str:
    file_format = output.suffix.lower().removeprefix(".")
    if file_format not in export.FORMATS:
        raise Refusal(f"{output}: give a name that {_endings()}")
    if not output.parent.is_dir():
        raise Refusal(f"{output}: the folder {output.parent} does not exist")
    if output.resolve() in {path.resolve() for path in files}:
        raise Refusal(f"{output}: the digest would overwrite an input file")
    return file_format
