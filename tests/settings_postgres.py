"""The test settings on PostgreSQL. A fixture starts the server and fills in its port."""

from tests.settings import *  # noqa: F403

DATABASES = {
    "default": {"ENGINE": "django.db.backends.postgresql", "HOST": "127.0.0.1", "USER": "svodka", "NAME": "svodka"}
}
