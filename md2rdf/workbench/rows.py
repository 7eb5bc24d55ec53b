"""A table of things or of a query's results: whole as a file, or its start for the screen."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

from starlette.responses import Response

from md2rdf.core.options import check_choice
from md2rdf.tables.columns import Column, Row, cell_text
from md2rdf.tables.discovery import Discovered, Filled
from md2rdf.tables.formats import TABLE_FORMATS
from md2rdf.workbench.advice import without_commands
from md2rdf.workbench.responses import negotiated_response, shortened

_MOST_ROWS_SHOWN = 200
_MOST_CELLS_SHOWN = 4000


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Row]
    notes: Sequence[str]


def discovered_table(things: Sequence[Filled]) -> Table:
    found = Discovered(things)
    return Table(found.columns, list(found.rows(things)), found.notes)


def table_file(format: str, table: Table, *, raw: bool = False) -> Response:
    """Unless `raw`, no cell is a formula to a spreadsheet."""
    check_choice("format", format, TABLE_FORMATS)
    chosen, file = TABLE_FORMATS[format], io.BytesIO()
    chosen.check_installed()
    write = chosen.write_raw if raw and chosen.write_raw else chosen.write
    notes = [*table.notes, *write(file, table.columns, table.rows)]
    return negotiated_response(file.getvalue(), chosen.media_type, list(map(without_commands, notes)))


def table_preview(table: Table) -> dict[str, Any]:
    count = min(_MOST_ROWS_SHOWN, _MOST_CELLS_SHOWN // max(len(table.columns), 1))
    return {
        "columns": [column.name for column in table.columns],
        "rows": [[shortened(cell_text(cell)) for cell in row] for row in table.rows[:count]],
        "total": len(table.rows),
        "notes": list(map(without_commands, table.notes)),
    }
