"""From documents to a draft: one job folds copies, then a job per rubric arranges what is left."""

from digest.build.arranging import arrange_section
from digest.build.folding import fold_copies
from digest.build.starting import build_jobs, retry_build, start_digest

__all__ = ["arrange_section", "build_jobs", "fold_copies", "retry_build", "start_digest"]
