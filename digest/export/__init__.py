"""From a draft to files. The editor and every format render the result of one `compose()`."""

from digest.export.compose import cards_in, compose, summary_of
from digest.export.correcting import start_correction
from digest.export.delivering import deliver, not_reached, queue_delivery
from digest.export.files import FORMATS, discard_old_exports, file_name, queue_export, render, write_export
from digest.export.house import checked_logo, checked_template, starter_template
from digest.export.length import estimated_pages
from digest.export.publishing import next_number, publish, write_issue_files

__all__ = [
    "FORMATS",
    "cards_in",
    "checked_logo",
    "checked_template",
    "compose",
    "deliver",
    "discard_old_exports",
    "estimated_pages",
    "file_name",
    "next_number",
    "not_reached",
    "publish",
    "queue_delivery",
    "queue_export",
    "render",
    "start_correction",
    "starter_template",
    "summary_of",
    "write_export",
    "write_issue_files",
]
