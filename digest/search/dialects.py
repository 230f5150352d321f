"""What differs between SQLite's FTS5 and PostgreSQL's tsvector. Keys hold only letters, digits and "_"."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from django.db import connection

LAST_POSITION = 16383  # that PostgreSQL keeps


class Dialect(Protocol):
    matching_ids: str  # SQL that takes the query, then the first and the last id to look at

    def stored(self, keys: list[str]) -> str: ...
    def phrase(self, keys: Sequence[str], is_prefix: bool) -> str: ...
    def any_of(self, queries: Iterable[str]) -> str: ...
    def all_of(self, queries: Iterable[str], but: Iterable[str]) -> str: ...


class SQLite:
    matching_ids = "SELECT rowid FROM digest_words WHERE digest_words MATCH %s AND rowid BETWEEN %s AND %s"

    def stored(self, keys: list[str]) -> str:
        return " ".join(keys)

    def phrase(self, keys: Sequence[str], is_prefix: bool) -> str:
        return f'"{" ".join(keys)}"' + "*" * is_prefix

    def any_of(self, queries: Iterable[str]) -> str:
        return f"({' OR '.join(queries)})"

    def all_of(self, queries: Iterable[str], but: Iterable[str]) -> str:
        wanted, unwanted = " AND ".join(queries), " OR ".join(but)
        return f"(({wanted}) NOT ({unwanted}))" if unwanted else f"({wanted})"


class PostgreSQL:
    matching_ids = (
        "SELECT document_id FROM digest_searchable WHERE keys @@ %s::tsquery AND document_id BETWEEN %s AND %s"
    )
    _positions = [f":{position} " for position in range(1, LAST_POSITION + 1)]

    def stored(self, keys: list[str]) -> str:
        placed = "".join(map(str.__add__, keys, self._positions))
        return placed + " ".join(keys[LAST_POSITION:])

    def phrase(self, keys: Sequence[str], is_prefix: bool) -> str:
        return f"({' <-> '.join(keys)}{':*' * is_prefix})"

    def any_of(self, queries: Iterable[str]) -> str:
        return f"({' | '.join(queries)})"

    def all_of(self, queries: Iterable[str], but: Iterable[str]) -> str:
        return f"({' & '.join([*queries, *(f'!{query}' for query in but)])})"


def dialect() -> Dialect:
    return PostgreSQL() if connection.vendor == "postgresql" else SQLite()


def series_key(series_id: int) -> str:
    """Every document has one, which also gives NOT something to take away from."""
    return f"s_{series_id}"
