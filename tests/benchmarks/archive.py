"""A day's work on a small archive and on a large one: `python -m tests.benchmarks.archive ARTICLES.jsonl[.gz]`.

It uses DATABASE_URL, which must name an empty database, or else SQLite.
"""
# ruff: noqa: E402

import os
import sys
import tempfile
import time
from datetime import timedelta
from statistics import median

import django

folder = tempfile.TemporaryDirectory()
os.environ.update(SVODKA_DATA_DIR=folder.name, REDIS_URL="", DJANGO_SETTINGS_MODULE="digest.settings")
django.setup()

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from digest import build, feeds, removing
from digest.models import Document, Entry, Searchable, Series, User
from tests.benchmarks.articles import articles
from tests.drafts import order_of, run_all

DAY, OLD_ISSUE, OLD_TEXT = 3000, 10_000, 300
RULES = {
    "Oil": "oil OR crude",
    "Grain": "wheat OR corn OR grain",
    "Banks": "bank*",
    "Earnings": "net OR profit OR div*",
}


def copy_rows(model, condition, **changed):
    columns = [field.column for field in model._meta.fields if field.column != "id"]
    values, table = ", ".join(str(changed.get(name, f'"{name}"')) for name in columns), model._meta.db_table
    with connection.cursor() as cursor:
        names = ", ".join(f'"{name}"' for name in columns)
        rows = f"select {values} from {table} where {condition} order by {model._meta.pk.column}"
        cursor.execute(f"insert into {table} ({names}) {rows}")


def old_issue():
    long_ago = timezone.now() - timedelta(days=30)
    return series.digests.create(
        title="Old", state="published", published=long_ago, composition={}, number=series.digests.count() + 1
    )


def grow_to(size):
    """By copies of the first old issue, with its documents, their entries and their place in the index."""
    while Document.objects.count() < size:
        with transaction.atomic():
            copy_rows(Document, f"id <= {OLD_ISSUE}", fingerprint=f"fingerprint / 2 + {(issue := old_issue()).pk}")
            shifted = f"document_id + {Document.objects.order_by('id').last().pk - OLD_ISSUE}"
            copy_rows(Searchable, f"document_id <= {OLD_ISSUE}", document_id=shifted)
            copy_rows(Entry, f"digest_id = {first.pk}", document_id=shifted, digest_id=issue.pk)
    if connection.vendor == "postgresql":
        connection.cursor().execute("vacuum analyze")  # as it soon would by itself


def timed(work, times):
    def once(turn):
        began = time.perf_counter()
        work(turn)
        return time.perf_counter() - began

    return median(map(once, range(times)))


def day():
    def make_draft():
        build.start_recurring(series)
        run_all()

    builds = []
    for _ in range(3):
        if draft := build.open_draft(series):
            removing.delete(draft)
        builds.append(timed(lambda turn: make_draft(), 1))
    draft = build.open_draft(series)
    page, section = f"/digests/{draft.pk}/", draft.sections.first()
    stories = order_of(draft)[section.name]

    def drop(turn):
        action = {"action": "move", "stories": [stories[turn]], "section": section.pk, "after": stories[-1]}
        assert client.post(f"{page}edits/?since=0", action, "application/json").status_code == 200

    return {
        "build": median(builds),
        "open the editor": timed(lambda turn: client.get(page), 5),
        "drop": timed(drop, 21),
        "filter": timed(lambda turn: client.get(f"{page}find/?q=said"), 5),
        "first page": timed(lambda turn: client.get("/"), 5),
    }


call_command("migrate", verbosity=0)
rows, series = articles(sys.argv[1]), Series.objects.create(name="Morning")
(client := Client(headers={"Host": "localhost"})).force_login(User.objects.create_superuser("admin"))
for position, (name, rule) in enumerate(RULES.items()):
    series.rubrics.create(name=name, rule=rule, position=position)
feeds.add_documents(
    series,
    [{"title": f"{at} {row['title']}", "text": row["text"][:OLD_TEXT]} for at, row in enumerate(rows[-OLD_ISSUE:])],
)
first = old_issue()
Entry.objects.bulk_create(Entry(digest=first, document=own, tray="unsorted") for own in series.documents.order_by("id"))
series.claims.all().delete()
feeds.add_documents(series, rows[:DAY])
grow_to(0)
small = day()
grow_to(1_000_000)
for name, seconds in day().items():
    print(f"{connection.vendor}, {name}: {small[name]:.3f} s, then {seconds:.3f} s, {seconds / small[name]:.2f} times")
