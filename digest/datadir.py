"""The data folder, and the files that a first start creates in it."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_dir

SETTINGS_FILE = """\
# Svodka's settings. Remove the "#" before a line to use it, then restart.
# An environment variable of the same name wins over this file.

# The time zone of new series. Default: this computer's.
#SVODKA_TIME_ZONE=Europe/Moscow

# The address at which people reach Svodka, if a proxy stands before it.
#SVODKA_URL=https://digest.example.org

# The mail server for issues and alerts, and their sender.
#EMAIL_URL=smtp+tls://user:password@mail.example.org:587
#SVODKA_MAIL_FROM=digest@example.org

# PostgreSQL instead of SQLite, and Redis instead of the built-in queue.
#DATABASE_URL=postgres://user:password@localhost/svodka
#REDIS_URL=redis://localhost/0
"""


def prepare() -> Path:
    folder = Path(os.environ.get("SVODKA_DATA_DIR") or user_data_dir("svodka", appauthor=False)).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Two commands started together must end up with one key.
    with FileLock(folder / "setup.lock"):
        _create_private(folder / "secret_key", secrets.token_urlsafe(48))
        _create_private(folder / "settings.env", SETTINGS_FILE)
        # SQLite would make its file readable by everyone.
        _create_private(folder / "svodka.sqlite3", "")
    return folder


def _create_private(path: Path, content: str) -> None:
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(content, encoding="utf-8")
