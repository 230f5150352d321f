from digest.models.comparisons import Comparison, Outcome
from digest.models.digests import Cover, Digest, Edit, Entry, Section, Story, TextMode
from digest.models.documents import Corpus, Document, Embedding, Feed
from digest.models.jobs import Job
from digest.models.patterns import Match, Pattern
from digest.models.series import Rubric, Series
from digest.models.users import User

__all__ = [
    "Comparison",
    "Corpus",
    "Cover",
    "Digest",
    "Document",
    "Edit",
    "Embedding",
    "Entry",
    "Feed",
    "Job",
    "Match",
    "Outcome",
    "Pattern",
    "Rubric",
    "Section",
    "Series",
    "Story",
    "TextMode",
    "User",
]
