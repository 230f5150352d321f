"""The real settings on a throwaway data folder, so that tests and mypy never touch a user's data."""

import os
from tempfile import TemporaryDirectory

_folder = TemporaryDirectory(prefix="svodka-tests-")
for _name in [name for name in os.environ if name.startswith(("SVODKA_", "OIDC_", "EMAIL_URL"))]:
    del os.environ[_name]
os.environ.update(SVODKA_DATA_DIR=_folder.name, DATABASE_URL="", REDIS_URL="", SVODKA_TIME_ZONE="UTC")

from digest.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# In a file, as in real use: in memory, threads would not wait for each other's locks.
DATABASES["default"]["TEST"] = {"NAME": f"{_folder.name}/tests.sqlite3"}  # noqa: F405
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
