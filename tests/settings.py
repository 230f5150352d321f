"""The real settings on a throwaway data folder, so that tests and mypy never touch a user's data."""

import os
from tempfile import TemporaryDirectory

_folder = TemporaryDirectory(prefix="svodka-tests-")
os.environ.update(SVODKA_DATA_DIR=_folder.name, DATABASE_URL="", REDIS_URL="", SVODKA_TIME_ZONE="UTC")

from digest.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
