"""From documents to a draft: one job folds copies and sorts, then a job per rubric arranges what is left."""

from digest.build.arranging import arrange_section
from digest.build.intake import prepare_draft
from digest.build.late import late_documents, queue_take_in, take_in
from digest.build.reordering import queue_reorder, reorder_section
from digest.build.starting import build_jobs, open_draft, start_digest, start_recurring, waiting_for

__all__ = [
    "arrange_section",
    "build_jobs",
    "late_documents",
    "open_draft",
    "prepare_draft",
    "queue_reorder",
    "queue_take_in",
    "reorder_section",
    "start_digest",
    "start_recurring",
    "take_in",
    "waiting_for",
]
