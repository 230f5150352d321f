"""Models of text, and the likeness between texts."""
