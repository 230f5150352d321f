"""From files to stored documents."""

from digest.collect.importing import discard_failed_imports, import_upload, queue_import, store
from digest.collect.reading import Reading, read_file, read_lines

__all__ = ["Reading", "discard_failed_imports", "import_upload", "queue_import", "read_file", "read_lines", "store"]
