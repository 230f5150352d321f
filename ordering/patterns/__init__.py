"""Patterns in machine-written messages: mask, group, refine, align, match."""
