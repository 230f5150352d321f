"""Printing a passage that was cut."""

from digest.edit.recording import changing
from digest.models import Entry, User
from digest.models.sentences import unpacked


def set_restored(entry: Entry, start: int, end: int, restored: bool, *, by: User) -> None:
    """Keep the sentences between two characters whatever is said elsewhere, or let them be cut again."""
    with changing(entry.digest, "restore" if restored else "cut again", by) as change:
        entry.refresh_from_db()
        meant = {sentence.start for sentence in unpacked(entry.sentences) if start <= sentence.start < end}
        before = set(entry.restored or ())
        change.update(entry, restored=sorted(before | meant if restored else before - meant) or None)
