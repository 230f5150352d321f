"""The one place where text is split."""
