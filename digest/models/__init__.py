from digest.models.digests import Cover, Digest, Edit, Entry, Section, Story, TextMode
from digest.models.documents import Corpus, Document, Feed
from digest.models.jobs import Job
from digest.models.series import Pattern, Rubric, Series
from digest.models.users import User

__all__ = [
    "Corpus",
    "Cover",
    "Digest",
    "Document",
    "Edit",
    "Entry",
    "Feed",
    "Job",
    "Pattern",
    "Rubric",
    "Section",
    "Series",
    "Story",
    "TextMode",
    "User",
]
