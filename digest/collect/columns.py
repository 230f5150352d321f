"""The names that people give to a document's fields, in tables and in JSON."""

import re
from functools import lru_cache

# Where a file has several columns for one field, the earlier name wins.
NAMES = {
    "title": "title, headline, heading, заголовок, название",
    "text": "text, full text, body, content, article, article text, текст, полный текст, текст статьи, "
    "текст сообщения, содержание, message, сообщение, opening text, summary, description, описание, аннотация",
    "outlet": "outlet, source, source name, media name, publication, publisher, сми, источник, издание",
    "url": "url, link, ссылка, адрес статьи",
    "published": "published, published at, publish date, published date, publication date, pub date, date, "
    "date time, timestamp, дата, дата публикации, дата и время, опубликовано",
    "language": "language, lang, язык",
    "label": "label, gold class, class, класс, метка",
    "rubric": "rubric, рубрика",
    "id": "id",
}


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


_KNOWN = {
    _squashed(name): (field, rank) for field, names in NAMES.items() for rank, name in enumerate(names.split(","))
}


@lru_cache(maxsize=64)
def match_columns(names: tuple[str, ...]) -> dict[str, list[int]]:
    """For each field that the names offer, the indexes of its columns, best first."""
    known = sorted((_KNOWN[key], index) for index, key in enumerate(map(_squashed, names)) if key in _KNOWN)
    columns: dict[str, list[int]] = {}
    for (field, _), index in known:
        columns.setdefault(field, []).append(index)
    return columns
