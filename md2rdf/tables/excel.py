"""Excel workbooks. Every cell is written with its type, so no text is taken for a formula, a link or a number."""

import math
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from md2rdf.core.errors import OutputError, cause, missing_extra
from md2rdf.core.findings import counted, printable
from md2rdf.tables.columns import Column, Row, cell_text

# https://support.microsoft.com/en-us/office/excel-specifications-and-limits-1672b34d-7043-467e-8e27-269d656771c3
MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS, _MOST_DIGITS = 1_048_576, 16_384, 32_767, 15
_FIRST_YEAR = 1901  # Excel has no earlier dates than 1900, and takes that for a leap year
_ROWS_MEASURED, _NARROWEST, _WIDEST = 100, 10, 50


def check_installed() -> None:
    try:
        import xlsxwriter  # noqa: F401
    except ImportError as error:
        raise missing_extra("table", "Excel") from error


def write_excel(file: BinaryIO, columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
    check_installed()
    import xlsxwriter

    if len(columns) > MOST_COLUMNS:
        raise OutputError(f"{len(columns):,} columns are more than Excel's limit of {MOST_COLUMNS:,}")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "table.xlsx")  # a zip file that fails half-way on a pipe cannot be closed
        workbook = xlsxwriter.Workbook(path, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        notes = _Book(workbook, columns).fill(rows)
        try:
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise OutputError(f"cannot write the workbook: {cause(error)}") from error
        with path.open("rb") as whole:
            shutil.copyfileobj(whole, file)
    return notes


class _Book:
    def __init__(self, workbook: Any, columns: Sequence[Column]) -> None:
        self._workbook = workbook
        self._columns = columns
        self._bold = workbook.add_format({"bold": True})
        self._as_text = workbook.add_format({"num_format": "@"})  # so that editing a cell leaves it text
        self._as_date = workbook.add_format({"num_format": "yyyy-mm-dd"})
        self._as_moment = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._as_duration = workbook.add_format({"num_format": "[h]:mm:ss"})
        self._shortened: Counter[str] = Counter()

    def fill(self, rows: Iterable[Row]) -> list[str]:
        rows = iter(rows)
        first = list(islice(rows, _ROWS_MEASURED))
        widths = [
            max(len(column.name) + 3, *(len(cell_text(row[number])) + 1 for row in first), _NARROWEST)
            for number, column in enumerate(self._columns)
        ]
        sheet, line = self._sheet(widths), 0
        for row in chain(first, rows):
            if line + 1 == MOST_ROWS:
                sheet, line = self._sheet(widths), 0
            line += 1
            for number, cell in enumerate(row):
                self._write(sheet, line, number, cell[0] if isinstance(cell, list) and len(cell) == 1 else cell)
        notes = [
            f"{printable(name)} has {counted(count, 'cell')} cut to Excel's limit of {MOST_CHARACTERS:,} characters"
            for name, count in self._shortened.items()
        ]
        if (sheets := len(self._workbook.worksheets())) > 1:
            notes.append(f"the rows take {sheets} sheets, since Excel's limit for one is {MOST_ROWS:,}")
        return notes

    def _sheet(self, widths: list[int]) -> Any:
        sheet = self._workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, (column, width) in enumerate(zip(self._columns, widths, strict=True)):
            sheet.set_column(number, number, min(width, _WIDEST))
            self._write_text(sheet, 0, number, column.name, self._bold)
        return sheet

    def _write(self, sheet: Any, line: int, number: int, cell: object) -> None:
        """What Excel would round or cannot hold is written as text."""
        if isinstance(cell, bool):
            sheet.write_boolean(line, number, cell)
        elif isinstance(cell, int | Decimal | float) and _is_exact(cell):
            sheet.write_number(line, number, float(cell))
        elif isinstance(cell, datetime) and _FIRST_YEAR <= cell.year < datetime.max.year:
            moment = cell.astimezone(UTC).replace(tzinfo=None) if cell.tzinfo else cell
            sheet.write_datetime(line, number, moment, self._as_moment)
        elif type(cell) is date and cell.year >= _FIRST_YEAR:
            sheet.write_datetime(line, number, cell, self._as_date)
        elif isinstance(cell, timedelta) and cell >= timedelta():
            sheet.write_number(line, number, cell / timedelta(days=1), self._as_duration)
        elif text := cell_text(cell):
            self._write_text(sheet, line, number, text, self._as_text)

    def _write_text(self, sheet: Any, line: int, number: int, text: str, style: Any) -> None:
        units = text.encode("utf-16-le", "replace")  # Excel counts these
        if len(units) > 2 * MOST_CHARACTERS:
            text = units[: 2 * MOST_CHARACTERS - 2].decode("utf-16-le", "ignore") + "…"
            self._shortened[self._columns[number].name] += 1
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this into the file as XML
            sheet.write_rich_string(line, number, text[0], text[1], text[2:], style)
        else:
            sheet.write_string(line, number, text, style)


def _is_exact(number: int | Decimal | float) -> bool:
    """A fraction may lose its sixteenth digit, but a whole number that long is some kind of code."""
    if isinstance(number, float):
        return math.isfinite(number)
    return bool(-(10**_MOST_DIGITS) < number < 10**_MOST_DIGITS)
