"""From files, feeds and pasted links to stored documents."""

from digest.collect.importing import discard_failed_imports, hold_import, import_upload, store
from digest.collect.preview import previews_of, release_import
from digest.collect.readers.source import Source
from digest.collect.reading import Reading, read_lines

__all__ = [
    "Reading",
    "Source",
    "discard_failed_imports",
    "hold_import",
    "import_upload",
    "previews_of",
    "read_lines",
    "release_import",
    "store",
]
