"""The operations on a draft, their undo, and the scores that follow them."""

from digest.edit.actions import SCHEMAS, Action, apply, checked
from digest.edit.layout import follow_rubrics
from digest.edit.recording import changed_elsewhere, version_of
from digest.edit.scoring import class_colours, score_sections
from digest.edit.undoing import next_redo, next_undo

__all__ = [
    "SCHEMAS",
    "Action",
    "apply",
    "changed_elsewhere",
    "checked",
    "class_colours",
    "follow_rubrics",
    "next_redo",
    "next_undo",
    "score_sections",
    "version_of",
]
