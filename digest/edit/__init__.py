"""The operations on a draft, and the scores that follow them."""

from digest.edit.layout import add_section, follow_rubrics, set_text_mode
from digest.edit.moving import move_story
from digest.edit.scoring import class_colours, score_sections

__all__ = ["add_section", "class_colours", "follow_rubrics", "move_story", "score_sections", "set_text_mode"]
