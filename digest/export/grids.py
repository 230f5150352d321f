"""A pattern's table cut to fit a printed page."""

from typing import TypedDict

from digest.export.composition import Card, Wording

# Widths, in letters.
PAGE, MARGINS, WIDEST, SOURCE, WHOLE_SOURCE = 108, 2, 30, 20, 34


class Grid(TypedDict):
    names: list[str]
    rows: list[list[str]]
    has_sources: bool  # a last column, which each format fills with its own links
    widths: list[float]  # together they fill the page


def grids_of(card: Card, words: Wording) -> list[Grid]:
    """A wide table comes in several grids. Its rows are then numbered, to be followed from one to the next."""
    table = card["table"]
    assert table
    count = len(table["rows"])
    numbers = ["№", *(str(row + 1) for row in range(count))]
    parts = [[[words["title"], *(entry["title"] for entry in card["entries"])]] * table["has_titles"]]
    room = PAGE - sum(map(_width, (numbers, *parts[0]))) - SOURCE * table["has_sources"]
    for at, column in enumerate(table["columns"]):
        values = [column["name"], *(row[at] for row in table["rows"])]
        if _width(values) > room:
            parts.append([])
            room = PAGE - _width(numbers)
        parts[-1].append(values)
        room -= _width(values)

    grids: list[Grid] = []
    for part in parts:
        columns, sourced = [numbers] * (len(parts) > 1) + part, table["has_sources"] and not grids
        if widths := [*map(_width, columns), *[SOURCE] * sourced]:
            names = [column[0] for column in columns] + [words["source"]] * sourced
            rows = [[column[row + 1] for column in columns] for row in range(count)]
            unwrapped = [max(width, MARGINS + len(name)) for width, name in zip(widths, names, strict=True)]
            unwrapped[-1] = WHOLE_SOURCE if sourced else unwrapped[-1]
            widths = unwrapped if sum(unwrapped) <= PAGE else widths
            filling = [width * PAGE / sum(widths) for width in widths]
            grids.append(Grid(names=names, rows=rows, has_sources=sourced, widths=filling))
    return grids


def _width(column: list[str]) -> int:
    """Its name may wrap."""
    return MARGINS + min(WIDEST, max(1, *map(len, (*column[0].split(), *column[1:]))))
