"""A series' patterns: learning them batch by batch, and showing them with their values."""

from digest.patterns.learning import FEWEST_MESSAGES, learn, miner_of
from digest.patterns.listing import Scope, listing_of, match_pasted, pattern_csv
from digest.patterns.scoring import score_tables
from digest.patterns.surveying import pending_survey, survey

__all__ = [
    "FEWEST_MESSAGES",
    "Scope",
    "learn",
    "listing_of",
    "match_pasted",
    "miner_of",
    "pattern_csv",
    "pending_survey",
    "score_tables",
    "survey",
]
