"""What every reader yields."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from digest.collect.columns import match_columns


@dataclass(slots=True)
class Row:
    """One item of a file: its fields as written, or the fault that makes it unreadable."""

    place: str  # where the user finds it, such as "line 12"
    share_read: float  # of the file, by the end of this row
    fields: dict[str, str] = field(default_factory=dict)
    fault: str = ""
    doubt: str = ""  # why a row that is kept may be wrong
    unused: Sequence[str] = ()  # names of columns whose values were not taken


def named_row(place: str, share_read: float, names: tuple[str, ...], values: Sequence[str]) -> Row:
    """Take each field from its best column that is not empty."""
    filled = {index for index, value in enumerate(values) if value and not value.isspace()}
    taken = {
        name: offered[0]
        for name, columns in match_columns(names).items()
        if (offered := [index for index in columns if index in filled])
    }
    unused = [names[index] for index in filled.difference(taken.values()) if index < len(names) and names[index]]
    return Row(place, share_read, {name: values[index] for name, index in taken.items()}, unused=unused)
