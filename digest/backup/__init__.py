"""Everything that users stored, as one ZIP file that either database can load."""

from digest.backup.restoring import restore
from digest.backup.saving import save

__all__ = ["restore", "save"]
