"""Fictional articles that show every feature. A model wrote them, and their gold classes are model-labelled."""

from pathlib import Path

from django.db import transaction
from django.utils import timezone

from digest import build, collect, jobs
from digest.models import Digest, Job
from digest.models.locking import lock_installation

ARTICLES = Path(__file__).with_name("articles.jsonl")
NAME = "Demo"


def load_demo() -> Digest:
    """Store the articles and start a digest of them. Asked again, returns the digest that is there."""
    with transaction.atomic():
        lock_installation()
        if loaded := Digest.objects.filter(corpus__report__demo=True).order_by("id").first():
            return loaded
        reading = collect.Reading([collect.Source.of(ARTICLES.read_bytes())], timezone.get_default_timezone())
        corpus = collect.store(reading, reading, NAME)
        jobs.enqueue(Job.Kind.INDEX, series=corpus.series, corpus=corpus)
        corpus.report["demo"] = True
        corpus.save(update_fields=["report"])
        # The articles are short, and their shared passages are easiest to see in full.
        return build.start_digest(corpus, NAME, text_mode="full")
