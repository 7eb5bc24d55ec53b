"""Excel workbooks. Every cell is written with its type, so no text is taken for a formula, a link or a number."""

import math
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from md2rdf.core.errors import OutputError, cause, missing_extra
from md2rdf.core.spool import spooled
from md2rdf.core.wording import printable, quote
from md2rdf.tables.columns import Column, Row, cell_text, offset_of

# https://support.microsoft.com/en-us/office/excel-specifications-and-limits-1672b34d-7043-467e-8e27-269d656771c3
MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS, _MOST_DIGITS = 1_048_576, 16_384, 32_767, 15
_FIRST_YEAR = 1901  # Excel has no dates before 1900, and wrongly takes 1900 for a leap year
_ROWS_MEASURED, _NARROWEST, _WIDEST = 100, 10, 50


def check_installed() -> None:
    try:
        import xlsxwriter  # noqa: F401
    except ImportError as error:
        raise missing_extra("table", "Excel") from error


def write_excel(file: BinaryIO, columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
    check_installed()
    import xlsxwriter

    extra = _ExtraColumns(columns)
    with spooled(extra.watch(rows)) as spool, tempfile.TemporaryDirectory() as scratch:
        headings = extra.headings()
        if len(headings) > MOST_COLUMNS:
            raise OutputError(f"{len(headings):,} columns are more than Excel's limit of {MOST_COLUMNS:,}")
        path = Path(scratch, "table.xlsx")  # a zip file that fails half-way on a pipe cannot be closed
        workbook = xlsxwriter.Workbook(path, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        _Book(workbook, headings).fill(map(extra.spread, spool))
        notes = extra.notes()
        if (sheets := len(workbook.worksheets())) > 1:
            notes.append(f"the rows take {sheets} sheets, since Excel's limit for one is {MOST_ROWS:,}")
        try:
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise OutputError(f"cannot write the workbook: {cause(error)}") from error
        with path.open("rb") as whole:
            shutil.copyfileobj(whole, file)
    return notes


class _ExtraColumns:
    """Room for what one of Excel's cells cannot hold: a time's offset, and the rest of a long text."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self._names = [column.name for column in columns]
        self._has_offsets = [False] * len(columns)
        self._most_parts = [1] * len(columns)

    def watch(self, rows: Iterable[Row]) -> Iterator[list[list[object]]]:
        """Gives each cell as its parts, and notes which columns need more room."""
        for row in rows:
            cells = [_parts(cell) for cell in row]
            for number, parts in enumerate(cells):
                self._most_parts[number] = max(self._most_parts[number], len(parts))
                self._has_offsets[number] |= offset_of(parts[0]) is not None
            yield cells

    def headings(self) -> list[str]:
        headings = []
        for name, has_offsets, most_parts in zip(self._names, self._has_offsets, self._most_parts, strict=True):
            headings += [name, *(f"{name} ({number})" for number in range(2, most_parts + 1))]
            if has_offsets:
                headings.append(f"{name} (offset)")
        return headings

    def spread(self, cells: list[list[object]]) -> Row:
        """A value for each heading."""
        row: list[object] = []
        for parts, has_offsets, most_parts in zip(cells, self._has_offsets, self._most_parts, strict=True):
            row += parts + [None] * (most_parts - len(parts))
            if has_offsets:
                row.append(offset_of(parts[0]))
        return row

    def notes(self) -> list[str]:
        return [
            f"{printable(name)} has text past Excel's limit of {MOST_CHARACTERS:,} characters; "
            f"it goes on in the column {quote(f'{name} (2)')}"
            for name, most_parts in zip(self._names, self._most_parts, strict=True)
            if most_parts > 1
        ]


def _parts(cell: object) -> list[object]:
    """One value, or text in as many pieces as it needs. A list of one value keeps that value's type."""
    if isinstance(cell, list) and len(cell) == 1 and not isinstance(cell[0], list):
        cell = cell[0]
    if not isinstance(cell, str | list | dict):
        return [cell]
    text = cell_text(cell)
    if 2 * len(text) <= MOST_CHARACTERS:
        return [text]
    parts: list[object] = []
    start = 0
    while start < len(text):
        # Excel counts UTF-16 units. Decoding drops the first half of a character that the limit would cut in two.
        units = text[start : start + MOST_CHARACTERS].encode("utf-16-le", "replace")[: 2 * MOST_CHARACTERS]
        part = units.decode("utf-16-le", "ignore")
        parts.append(part)
        start += len(part)
    return parts


class _Book:
    def __init__(self, workbook: Any, headings: Sequence[str]) -> None:
        self._workbook = workbook
        self._headings = headings
        self._bold = workbook.add_format({"bold": True})
        self._as_text = workbook.add_format({"num_format": "@"})  # so that editing a cell leaves it text
        self._as_date = workbook.add_format({"num_format": "yyyy-mm-dd"})
        self._as_date_time = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._as_duration = workbook.add_format({"num_format": "[h]:mm:ss"})

    def fill(self, rows: Iterator[Row]) -> None:
        first = list(islice(rows, _ROWS_MEASURED))
        widths = [
            max(len(heading) + 3, *(len(cell_text(row[number])) + 1 for row in first), _NARROWEST)
            for number, heading in enumerate(self._headings)
        ]
        sheet, line = self._new_sheet(widths), 0
        for row in chain(first, rows):
            if line + 1 == MOST_ROWS:
                sheet, line = self._new_sheet(widths), 0
            line += 1
            for number, cell in enumerate(row):
                self._write(sheet, line, number, cell)

    def _new_sheet(self, widths: list[int]) -> Any:
        sheet = self._workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, (heading, width) in enumerate(zip(self._headings, widths, strict=True)):
            sheet.set_column(number, number, min(width, _WIDEST))
            _write_text(sheet, 0, number, heading, self._bold)
        return sheet

    def _write(self, sheet: Any, line: int, number: int, cell: object) -> None:
        """What Excel would round or cannot hold is written as text."""
        if isinstance(cell, bool):
            sheet.write_boolean(line, number, cell)
        elif isinstance(cell, int | Decimal | float) and _is_exact(cell):
            sheet.write_number(line, number, float(cell))
        elif isinstance(cell, datetime) and _FIRST_YEAR <= cell.year < datetime.max.year:
            sheet.write_datetime(line, number, cell.replace(tzinfo=None), self._as_date_time)
        elif type(cell) is date and cell.year >= _FIRST_YEAR:
            sheet.write_datetime(line, number, cell, self._as_date)
        elif isinstance(cell, timedelta) and cell >= timedelta():
            sheet.write_number(line, number, cell / timedelta(days=1), self._as_duration)
        elif text := cell_text(cell):
            _write_text(sheet, line, number, text, self._as_text)


def _write_text(sheet: Any, line: int, number: int, text: str, style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this into the file as XML
        sheet.write_rich_string(line, number, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(line, number, text, style)


def _is_exact(number: int | Decimal | float) -> bool:
    """A fraction may lose its sixteenth digit. A whole number that long is some kind of code, and must stay whole."""
    if isinstance(number, float):
        return math.isfinite(number)
    return bool(-(10**_MOST_DIGITS) < number < 10**_MOST_DIGITS)
