from digest.models.comparisons import Comparison, Outcome
from digest.models.digests import Claim, Cover, Delivery, Digest, Edit, Entry, IssueFile, Section, Story, TextMode
from digest.models.documents import Corpus, Document, Embedding, Searchable
from digest.models.feeds import Feed, FeedItem, IntranetHost, Pace
from digest.models.jobs import Job, Upload
from digest.models.patterns import Match, Pattern
from digest.models.series import Alert, Rubric, Series
from digest.models.users import Token, User

__all__ = [
    "Alert",
    "Claim",
    "Comparison",
    "Corpus",
    "Cover",
    "Delivery",
    "Digest",
    "Document",
    "Edit",
    "Embedding",
    "Entry",
    "Feed",
    "FeedItem",
    "IntranetHost",
    "IssueFile",
    "Job",
    "Match",
    "Outcome",
    "Pace",
    "Pattern",
    "Rubric",
    "Searchable",
    "Section",
    "Series",
    "Story",
    "TextMode",
    "Token",
    "Upload",
    "User",
]
