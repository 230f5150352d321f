"""The operations on a draft, and the scores that follow them."""

from digest.edit.copies import copy_differences, make_lead, unfold
from digest.edit.excluding import bring_back, exclude
from digest.edit.layout import add_section, follow_rubrics, set_text_mode
from digest.edit.moving import move_story
from digest.edit.recording import changed_elsewhere
from digest.edit.restoring import set_restored
from digest.edit.scoring import class_colours, score_sections
from digest.edit.tables import name_columns, take_out, unfold_table

__all__ = [
    "add_section",
    "bring_back",
    "changed_elsewhere",
    "class_colours",
    "copy_differences",
    "exclude",
    "follow_rubrics",
    "make_lead",
    "move_story",
    "name_columns",
    "score_sections",
    "set_restored",
    "set_text_mode",
    "take_out",
    "unfold",
    "unfold_table",
]
