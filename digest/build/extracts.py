"""Giving entries' sentences the extract length from which each is shown."""

from digest.models import Entry
from digest.models.sentences import extract_candidates, with_lengths


def choose_extracts(stories: list[list[Entry]], length: int) -> None:
    """Each story has its lead first. The entries are changed, and not saved."""
    from ordering import extracts

    if not stories:
        return
    texts = [[extracts.Text(entry.document.title, news_in(entry)) for entry in story] for story in stories]
    chosen = extracts.choose_extracts(texts, length)
    for entry, lengths in zip((entry for story in stories for entry in story), chosen, strict=True):
        entry.sentences = with_lengths(entry.sentences, *lengths)


def news_in(entry: Entry) -> list[str]:
    return extract_candidates(entry.document.text, entry.sentences)
