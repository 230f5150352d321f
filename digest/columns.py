"""A pattern's slots as the columns of a table, and its wording with those columns marked."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from digest.models import Pattern
from ordering.text.words import WORD

HINT_WORDS = 2


class Piece(TypedDict):
    text: str
    is_slot: bool


class Column(TypedDict):
    slot: int
    name: str  # over the column
    mark: str  # in the wording


def columns_of(pattern: Pattern, slots: Iterable[int] | None = None) -> list[Column]:
    """One without a name gets a number, and the words before it as a hint."""
    columns, parts = [], pattern.parts
    for number, slot in enumerate(range(len(parts) - 1) if slots is None else slots, 1):
        given, hint = pattern.name_of(slot), " ".join(WORD.findall(parts[slot])[-HINT_WORDS:])
        columns.append(Column(slot=slot, name=given or f"{hint} [{number}]".strip(), mark=f"[{given or number}]"))
    return columns


def wording_pieces(pattern: Pattern, columns: list[Column], values: Sequence[str] = ()) -> list[Piece]:
    """A slot that has no column is the same in every row, and shows its value from `values`."""
    marks, (first, *others) = {column["slot"]: column["mark"] for column in columns}, pattern.parts
    pieces = [Piece(text=first, is_slot=False)]
    for slot, part in enumerate(others):
        pieces += [Piece(text=marks.get(slot) or values[slot], is_slot=slot in marks), Piece(text=part, is_slot=False)]
    return [piece for piece in pieces if piece["text"]]
