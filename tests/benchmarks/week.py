"""Do corrections teach the rubrics? `python -m tests.benchmarks.week ARTICLES.jsonl.gz FIRST_DAY CLASS...`

The articles have `published` and their gold classes in `labels`. Each class given is a rubric, with five examples from
earlier days. On each of five days the articles come through feeds on loopback, a tenth of them late. A stand-in for the
analyst corrects the draft by the gold classes, and publishes it. It passes over articles that have no class.
"""
# ruff: noqa: E402

import gzip
import json
import os
import sys
import tempfile
import time
from collections import Counter
from datetime import timedelta
from html import escape

import django

folder = tempfile.TemporaryDirectory()
os.environ.update(SVODKA_DATA_DIR=folder.name, DATABASE_URL="", REDIS_URL="", DJANGO_SETTINGS_MODULE="digest.settings")
django.setup()

from django.core.management import call_command

from digest import build, export, feeds, rubrics
from digest.feeds import pace
from digest.models import Claim, IntranetHost, Series, User
from tests.drafts import do, run_all
from tests.loopback import Site, rss

DAYS, EXAMPLES, FEEDS = 5, 5, 3


def collect(rows):
    items = [{"title": row["title"], "content:encoded": escape(row["text"]), "link": f"/{row['id']}"} for row in rows]
    site.pages = {f"/{number}.xml": rss(items[number::FEEDS]) for number in range(FEEDS)}
    feeds.poll_soon(series.feeds.all())
    feeds.read_now(series.feeds.all())


def correct(draft):
    made, sections = Counter(), {section.name: section for section in draft.sections.all()}
    for entry in draft.entries.filter(copy_of=None, position=0).select_related("document", "story__section"):
        labels = classes_of[entry.document.url.rpartition("/")[2]]
        wanted = [sections[label] for label in labels if label in NAMES]
        made["judged"] += bool(labels)
        if not labels or (entry.story.section in wanted if entry.story else entry.tray != "unsorted" or not wanted):
            continue
        if not entry.story:
            do(draft, analyst, action := "sort_into", entries=[entry], section=wanted[0])
        elif wanted:
            do(draft, analyst, action := "move", stories=[entry.story], section=wanted[0])
        else:
            do(draft, analyst, action := "exclude_stories", stories=[entry.story])
        made[action] += 1
    return made


with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
    everything, FIRST, NAMES = [row for row in map(json.loads, lines) if row["text"]], sys.argv[2], sys.argv[3:]
classes_of = {row["id"]: row["labels"] for row in everything}
call_command("migrate", verbosity=0)
series, analyst = Series.objects.create(name="Morning"), User.objects.create_superuser("analyst")
for name, rubric in series.rubrics_named(NAMES).items():
    earlier = [row for row in everything if row["published"] < FIRST and name in row["labels"]][-EXAMPLES:]
    added = feeds.add_documents(series, [{"title": row["title"], "text": row["text"]} for row in earlier])
    rubrics.add_examples(rubric, [document.pk for document, _ in added])
Claim.objects.all().delete()
pace.BETWEEN_REQUESTS = timedelta(0)

with Site() as site:
    IntranetHost.objects.create(name=site.host)
    for number in range(FEEDS):
        series.feeds.create(url=f"{site.url}/{number}.xml", fetches_articles=False)
    for day in sorted({row["published"][:10] for row in everything if row["published"] >= FIRST})[:DAYS]:
        rows, began = [row for row in everything if row["published"].startswith(day)], time.monotonic()
        collect(rows[: -len(rows) // 10])
        draft = build.start_recurring(series)
        run_all()
        seconds = time.monotonic() - began
        collect(rows)
        build.queue_take_in(draft, analyst)
        run_all()
        made, unsorted = correct(draft), draft.entries.filter(tray="unsorted").count()
        export.publish(draft, analyst, leave_unsorted=True)
        run_all()
        judged = made.pop("judged")
        share = f"{made.total()} corrections, {made.total() / judged:.1%} of {judged} judged"
        print(f"{day}: {len(rows)} articles, built in {seconds:.1f} s; {share} {dict(made)}; {unsorted} left unsorted")
