"""Headlines without what an outlet adds to them."""

import re

OUTLET = re.compile(r" [-–—|] (?:[A-ZА-ЯЁ«\"\d]\S*)(?: \S+){0,3}$")
FEWEST_WORDS = 3


def without_outlet(title: str) -> str:
    """ "Storm shuts port - Daily Ledger" becomes "Storm shuts port"."""
    found = OUTLET.search(title, max(0, len(title) - 80))
    return title[: found.start()] if found and title.count(" ", 0, found.start()) >= FEWEST_WORDS - 1 else title
