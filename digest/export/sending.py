"""Remembering what went out, so that the next issues do not say it again."""

from django.utils import timezone, translation

from digest.export.compose import compose
from digest.models import Digest


def mark_sent(digest: Digest, sent: bool) -> None:
    """Keep the digest as it prints now, or forget that. The draft stays open, and can be marked again."""
    with translation.override(digest.series.language):
        digest.published, digest.composition = (timezone.now(), compose(digest)) if sent else (None, None)
    digest.save(update_fields=["published", "composition"])
