"""A cache that all processes share. The Django admin's log goes, as it would keep its users from being replaced."""

from typing import Any

from django.core.management import call_command
from django.db import migrations


def create_cache(apps: Any, editor: Any) -> None:
    call_command("createcachetable", database=editor.connection.alias, verbosity=0)


class Migration(migrations.Migration):
    dependencies = [("digest", "0006_search")]
    operations = [
        migrations.RunPython(create_cache, migrations.RunPython.noop),
        migrations.RunSQL("DROP TABLE IF EXISTS django_admin_log", migrations.RunSQL.noop),
    ]
