"""Rules and searches. Both run on the database's own full-text index, so they always agree."""

from digest.search.archive import any_of, documents_at, search, stories_with
from digest.search.finding import found_by, parsed
from digest.search.indexing import index, index_corpus

__all__ = ["any_of", "documents_at", "found_by", "index", "index_corpus", "parsed", "search", "stories_with"]
