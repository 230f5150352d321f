"""CSV that a spreadsheet shows and never runs."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read the file as UTF-8
NUMBER = re.compile(r"[-+]\d[\d.,]*%?")
# Also after a semicolon, a tab or a line break: a spreadsheet set to another separator starts a cell there.
FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[-+=@＝＋－＠])""")


def csv_lines(rows: Iterable[Iterable[str]]) -> Iterator[str]:
    yield BYTE_ORDER_MARK
    for row in rows:
        line = StringIO()
        csv.writer(line).writerow(cell if NUMBER.fullmatch(cell) else FORMULA.sub("'", cell) for cell in row)
        yield line.getvalue()
