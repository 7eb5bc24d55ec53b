"""The writers of CSV, TSV and JSON Lines, and the guard against spreadsheet formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import BinaryIO

from md2rdf.core.jsontext import dumps
from md2rdf.tables.columns import Column, Row, cell_text, map_values
from md2rdf.things.as_json import json_value

_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# Where the list separator is a semicolon, a spreadsheet starts a new cell at one, quoted or not.
_FORMULA_INSIDE = re.compile(r"""([;\t\n]"*)(?=[=+@]|-\S)""")
_NUMBERS = (int, float, Decimal)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def inert(text: str) -> str:
    """The text with an apostrophe before whatever a spreadsheet would run, and with control characters escaped."""
    text = _FORMULA_INSIDE.sub(r"\1'", _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text))
    return f"'{text}" if _FORMULA_START.match(text) else text


def write_separated(
    file: BinaryIO, columns: Sequence[Column], rows: Iterable[Row], *, delimiter: str, raw: bool = False
) -> list[str]:
    """`raw` leaves cells as they are, even those that a spreadsheet would run."""

    def written(cell: object) -> str:
        text = cell_text(cell)
        return text if raw or not text or isinstance(cell, _NUMBERS) else inert(text)

    line = io.StringIO()
    writer = csv.writer(line, delimiter=delimiter)
    for row in chain([[column.name for column in columns]], rows):
        # Most cells of a wide table are empty, and skipping the call for them saves much of the time.
        writer.writerow(["" if cell is None or cell == [] else written(cell) for cell in row])
        # RFC 4180 ends a line with CRLF. TSV is for tools such as cut, which do not expect that.
        text = line.getvalue() if delimiter == "," else line.getvalue().removesuffix("\r\n") + "\n"
        file.write(text.encode(errors="backslashreplace"))
        line.seek(0)
        line.truncate()
    return []


def write_json_lines(file: BinaryIO, columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
    for row in rows:
        cells = {column.name: _json_cell(cell) for column, cell in zip(columns, row, strict=True)}
        file.write(f"{dumps(cells)}\n".encode())
    return []


def _json_cell(cell: object) -> object:
    return map_values(lambda value: value if isinstance(value, dict) else json_value(value), cell)
