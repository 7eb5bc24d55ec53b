"""Responses that several routes give: JSON, a negotiated format, and tables as files or previews."""

import codecs
import io
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from md2rdf.core.jsontext import dumps
from md2rdf.core.options import check_choice
from md2rdf.core.wording import shortened
from md2rdf.tables.columns import Table, cell_text
from md2rdf.tables.formats import TABLE_FORMATS

_LONGEST_SHOWN = 500
_PRINTABLE = "".join(map(chr, range(0x20, 0x7F)))

_MOST_ROWS_SHOWN = 200
_MOST_CELLS_SHOWN = 4000


def json_response(value: Any) -> Response:
    return Response(dumps(value), media_type="application/json")


def negotiated_response(content: str | bytes, media_type: str, notes: Sequence[str] = ()) -> Response:
    headers = {"Vary": "Accept"}
    if notes:
        headers["MD2RDF-Note"] = quote("; ".join(notes), safe=_PRINTABLE)
    return Response(content, media_type=media_type, headers=headers)


def for_screen(text: str) -> str:
    return shortened(text, _LONGEST_SHOWN)


def table_file(format: str, table: Table, *, raw: bool = False, is_download: bool = True) -> Response:
    """A whole table in a file format. Unless `raw` is set, cells that a spreadsheet would take for formulas are
    escaped.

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
    texts = [[cell_text(cell) for cell in row] for row in rows[:count]]
    return {
        "columns": [column.name for column in table.columns],
        "rows": [list(map(for_screen, row)) for row in texts],
        "has_cut_cells": any(len(text) > _LONGEST_SHOWN for row in texts for text in row),
        "total": len(rows),
        "notes": list(table.notes),
    }
