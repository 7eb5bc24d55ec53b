"""A table of things or of a query's results: whole as a file, or its start for the screen."""

import codecs
import io
from typing import Any

from starlette.responses import Response

from md2rdf.core.options import check_choice
from md2rdf.tables.columns import Table, cell_text
from md2rdf.tables.formats import TABLE_FORMATS
from md2rdf.workbench.responses import negotiated_response, shortened

_MOST_ROWS_SHOWN = 200
_MOST_CELLS_SHOWN = 4000


def table_file(format: str, table: Table, *, raw: bool = False, is_download: bool = True) -> Response:
    """Unless `raw`, no cell is a formula to a spreadsheet.

    A CSV download starts with the byte-order mark that Excel needs. An answer to a program has none.
    """
    check_choice("format", format, TABLE_FORMATS)
    chosen, file = TABLE_FORMATS[format], io.BytesIO()
    chosen.check_installed()
    if is_download and format == "csv":
        file.write(codecs.BOM_UTF8)
    write = chosen.write_raw if raw and chosen.write_raw else chosen.write
    notes = [*table.notes, *write(file, table.columns, table.rows)]
    return negotiated_response(file.getvalue(), chosen.media_type, notes)


def table_preview(table: Table) -> dict[str, Any]:
    rows, count = list(table.rows), min(_MOST_ROWS_SHOWN, _MOST_CELLS_SHOWN // max(len(table.columns), 1))
    return {
        "columns": [column.name for column in table.columns],
        "rows": [[shortened(cell_text(cell)) for cell in row] for row in rows[:count]],
        "total": len(rows),
        "notes": list(table.notes),
    }
