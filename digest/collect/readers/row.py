"""What every reader yields."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from django.utils.translation import gettext as _


@dataclass(slots=True)
class Row:
    """One item of a file: its fields as written, or the fault that makes it unreadable."""

    place: str  # where the user finds it, such as "line 12"; empty if it is the whole file
    fields: dict[str, str] = field(default_factory=dict)
    share_read: float = 0  # of the file, by the end of this row
    fault: str = ""
    doubt: str = ""  # why a row that is kept may be wrong
    unused: Sequence[str] = ()  # names of columns whose values were not taken


class Declared(NamedTuple):
    """The file says how many items it holds."""

    items: int


Rows: TypeAlias = Iterator[Row | Declared]


def item_place(number: int) -> str:
    return _("item %(number)d") % {"number": number}


def cut_short(number: int) -> Row:
    return Row(item_place(number), fault=_("and any after it are lost: the file is cut short"))


def named_row(place: str, names: Sequence[str], values: Sequence[str], columns: Mapping[str, list[int]]) -> Row:
    """Take each field from its best column that is not empty."""
    filled = {index for index, value in enumerate(values) if value and not value.isspace()}
    taken = {name: offered[0] for name, own in columns.items() if (offered := [at for at in own if at in filled])}
    unused = [names[index] for index in filled.difference(taken.values()) if index < len(names) and names[index]]
    return Row(place, {name: values[index] for name, index in taken.items()}, unused=unused)
