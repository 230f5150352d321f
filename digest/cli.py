"""The `svodka` command: picks the data folder, then hands over to Django."""

import os
import sys
from importlib.metadata import version
from tempfile import TemporaryDirectory

HELP = """\
Svodka turns a day's articles into an ordered digest.

  svodka serve [--port N]        run the web application on 127.0.0.1
  svodka build FILE... -o OUT    make a .pdf, .docx, .html or .json digest from files
  svodka compare FILE            score the ordering methods against a file's gold classes
  svodka patterns FILE           find the patterns in a file of messages, one to a line
  svodka read FILE               print what an import would store, as JSON Lines
  svodka demo                    load the demo articles and make a digest of them
  svodka backup FILE             save all data, even while the server runs
  svodka restore FILE            load a backup
  svodka web | worker | beat     run the parts separately, for a team

`svodka COMMAND --help` explains a command; `svodka help` also lists Django's."""

WITHOUT_STORED_DATA = {"build", "compare", "patterns", "read"}


def main() -> None:
    command = sys.argv[1] if sys.argv[1:] else "--help"
    if command in ("--help", "-h"):
        print(HELP)
    elif command == "--version":
        print(version("svodka"))
    elif command in WITHOUT_STORED_DATA:
        with TemporaryDirectory(prefix="svodka-", ignore_cleanup_errors=True) as folder:
            os.environ.update(SVODKA_DATA_DIR=folder, SVODKA_FILES_DIR="", DATABASE_URL="", REDIS_URL="")
            _run_django()
    else:
        _run_django()


def _run_django() -> None:
    from django.core.management import execute_from_command_line

    # Set, not defaulted: a value left by another project would point these commands at its database.
    os.environ["DJANGO_SETTINGS_MODULE"] = "digest.settings"
    execute_from_command_line()
