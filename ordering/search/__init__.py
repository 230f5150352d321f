"""The language of rules and searches, and the keys that a full-text index matches it by."""
