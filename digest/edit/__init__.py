"""The operations on a draft, and the scores that follow them."""

from digest.edit.copies import copy_differences, make_lead, unfold
from digest.edit.excluding import bring_back, exclude
from digest.edit.layout import add_section, follow_rubrics, set_text_mode
from digest.edit.moving import move_story
from digest.edit.restoring import set_restored
from digest.edit.scoring import class_colours, score_sections

__all__ = [
    "add_section",
    "bring_back",
    "class_colours",
    "copy_differences",
    "exclude",
    "follow_rubrics",
    "make_lead",
    "move_story",
    "score_sections",
    "set_restored",
    "set_text_mode",
    "unfold",
]
