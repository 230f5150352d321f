"""Collecting from the web: feeds, their full articles, and pasted links."""

from digest.feeds.adding import add_documents, add_feed, paste
from digest.feeds.opml import add_opml, opml_of
from digest.feeds.polling import poll_soon, queue_polls, read_now, run_polls

__all__ = [
    "add_documents",
    "add_feed",
    "add_opml",
    "opml_of",
    "paste",
    "poll_soon",
    "queue_polls",
    "read_now",
    "run_polls",
]
