"""From a draft to a file. The editor and every format render the result of one `compose()`."""

from digest.export.compose import compose, summary_of
from digest.export.files import FORMATS, discard_old_exports, queue_export, render, write_export
from digest.export.sending import mark_sent

__all__ = [
    "FORMATS",
    "compose",
    "discard_old_exports",
    "mark_sent",
    "queue_export",
    "render",
    "summary_of",
    "write_export",
]
